#include "parsers/backends/xnnpack/lost_handles.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "parsers/backends/common/labels.h"
#include "parsers/backends/common/partition_index.h"

namespace etscope {
namespace {

/// A node of either graph, in topological order.
struct FlowNode {
    /// Only a handle that both graphs have.
    std::optional<DebugHandle> anchor;
    std::vector<std::size_t> sources;
    /// Unknown unless the node is one that may have lost, or lent, its handle.
    XnnOp op = XnnOp::Unknown;
    std::uint64_t elements = 0;
};

/// Kind, size, and the nearest anchors before and after.
using FlowPlace = std::tuple<XnnOp, std::uint64_t, std::optional<DebugHandle>, std::optional<DebugHandle>>;

std::vector<FlowPlace> placesOf(const std::vector<FlowNode>& nodes) {
    // Where paths meet, the highest handle stands for them all.
    std::vector<std::optional<DebugHandle>> before(nodes.size());
    std::vector<std::optional<DebugHandle>> after(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        for (const std::size_t source : nodes[at].sources) {
            before[at] = std::max(before[at], nodes[source].anchor ? nodes[source].anchor : before[source]);
        }
    }
    for (std::size_t at = nodes.size(); at-- > 0;) {
        for (const std::size_t source : nodes[at].sources) {
            after[source] = std::max(after[source], nodes[at].anchor ? nodes[at].anchor : after[at]);
        }
    }
    std::vector<FlowPlace> places;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        places.emplace_back(nodes[at].op, nodes[at].elements, before[at], after[at]);
    }
    return places;
}

constexpr XnnOpSet kRebuiltOps{XnnOp::Convolution, XnnOp::FullyConnected, XnnOp::Resize, XnnOp::Sigmoid};

/// Both halves of a SiLU count as its sigmoid.
XnnOp rebuiltOpOf(const XnnBlob& blob, const XnnNode& node) {
    const auto isRebuiltSigmoid = [&](XnnTensorId input) {
        const std::optional<XnnNodeId> producer = blob.tensors[input].producer;
        return producer && blob.nodes[*producer].op == XnnOp::Sigmoid && !blob.nodes[*producer].handle;
    };
    return node.op == XnnOp::Multiply && std::ranges::any_of(node.inputs, isRebuiltSigmoid) ? XnnOp::Sigmoid
                                                                                            : node.op;
}

std::vector<FlowNode> flowOfBlob(const XnnBlob& blob) {
    std::vector<FlowNode> flow;
    for (const XnnNode& node : blob.nodes) {
        // A conversion's handle is borrowed.
        FlowNode& added = flow.emplace_back(FlowNode{node.op == XnnOp::Convert ? std::nullopt : node.handle});
        for (const XnnTensorId input : node.inputs) {
            if (const std::optional<XnnNodeId> producer = blob.tensors[input].producer) {
                added.sources.push_back(producer->index());
            }
        }
        if (const XnnOp op = rebuiltOpOf(blob, node);
            !node.handle && node.output && kRebuiltOps.contains(op)) {
            added.op = op;
            added.elements = elementCount(blob.tensors[*node.output].type.shape);
        }
    }
    return flow;
}

std::vector<FlowNode> flowOfRecord(const Partition& partition,
                                   const std::unordered_set<DebugHandle>& anchors) {
    const Graph& graph = *partition.graph;
    std::vector<FlowNode> flow;
    for (const NodeId id : partition.nodes) {
        const Node& node = graph.nodes[id];
        FlowNode& added = flow.emplace_back();
        for (const GraphValueId input : node.inputs) {
            const std::optional<NodeId> producer = graph.values[input].producer;
            const auto found = std::ranges::lower_bound(partition.nodes, producer.value_or(id));
            if (found != partition.nodes.end() && *found == producer) {
                added.sources.push_back(found - partition.nodes.begin());
            }
        }
        if (!node.handle || node.outputs.empty() || isQuantisation(node)) {
            continue;
        }
        if (anchors.contains(*node.handle)) {
            added.anchor = node.handle;
        } else {
            added.op = mentions(node.op, "batch_norm") ? XnnOp::Convolution : xnnOpOfNode(node.op);
            added.elements = elementCount(graph.values[node.outputs.front()].type.shape);
        }
    }
    return flow;
}

}  // namespace

LostHandles findLostHandles(const XnnBlob& blob, const Partition& partition) {
    if (partition.graph == nullptr) {
        return {};
    }
    const std::vector<FlowNode> blobFlow = flowOfBlob(blob);
    std::unordered_set<DebugHandle> anchors;
    for (const FlowNode& node : blobFlow) {
        if (node.anchor) {
            anchors.insert(*node.anchor);
        }
    }
    std::map<FlowPlace, std::vector<DebugHandle>> absent;
    const std::vector<FlowPlace> recordPlaces = placesOf(flowOfRecord(partition, anchors));
    for (std::size_t at = 0; at < recordPlaces.size(); ++at) {
        const std::optional<DebugHandle> handle = partition.graph->nodes[partition.nodes[at]].handle;
        if (handle && kRebuiltOps.contains(std::get<XnnOp>(recordPlaces[at]))) {
            addHandle(absent[recordPlaces[at]], *handle);
        }
    }
    // So many rivals would share little but the root, and would make the result quadratic in size.
    constexpr std::size_t kMostRivals = 64;
    LostHandles lost;
    const std::vector<FlowPlace> blobPlaces = placesOf(blobFlow);
    for (std::size_t at = 0; at < blobPlaces.size(); ++at) {
        if (const auto found = absent.find(blobPlaces[at]);
            found != absent.end() && found->second.size() <= kMostRivals) {
            lost[XnnNodeId(at)] = found->second;
        }
    }
    return lost;
}

}  // namespace etscope
