#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/display/graph/flow/clusters.h"
#include "model/display/graph/flow/flow.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/graph/work.h"
#include "model/records/operators/fusion.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// Where a node is drawn: just before, at or just after the place of the node whose module it takes.
struct NodeBerth {
    NodeId anchor;
    int side = 0;
    NodeId node;

    auto operator<=>(const NodeBerth&) const = default;
};

/// Passes add nodes that have no module, or claim the root, wherever it suits them. Left there, they would
/// cut modules in pieces. So quantisation follows its producer, and the rest moves down to its first user.
std::vector<NodeBerth> berthsOf(const std::vector<NodeRow>& nodes, const GraphEdges& edges) {
    const auto floats = [&](NodeId id) {
        const NodeRow& node = nodes[id.index()];
        return !node.module || (isQuantizeOp(node.op) && needsNoWork(node.op));
    };
    std::vector<NodeBerth> berths(nodes.size());
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        const std::vector<NodeId>& producers = edges.producers[node->id];
        const std::vector<NodeId>& consumers = edges.consumers[node->id];
        NodeBerth& berth = berths[node->id.index()] = {node->id, 0, node->id};
        if (nodeStem(node->op).starts_with("quantize_") && producers.size() == 1 && !floats(producers[0])) {
            berth = {producers[0], 1, node->id};
        } else if (floats(node->id) && !consumers.empty()) {
            const NodeId first =
                std::ranges::min(consumers, {}, [&](NodeId id) { return berths[id.index()]; });
            berth = {berths[first.index()].anchor, -1, node->id};
        }
    }
    std::ranges::sort(berths);
    return berths;
}

class RecordFlowReader {
public:
    RecordFlowReader(const Profile& profile, MethodId method, const Progress& progress)
        : catalog_(profile.catalog()),
          method_(method),
          progress_(progress),
          nodes_(graphNodes(profile, method).all()),
          graph_(typedGraph(profile, method)),
          edges_(graphEdges(profile, method)),
          placements_(nodePlacements(profile, method, progress)),
          scopeOf_(catalog_.modules.size()),
          vertexOfNode_(nodes_.size()),
          vertexOfValue_(graph_.values.size()) {}

    Flow read() {
        flow_.isFromRecord = true;
        flow_.vertices.reserve(nodes_.size() + graph_.values.size());
        addScopes();
        addInputs();
        const std::vector<NodeBerth> berths = berthsOf(nodes_, edges_);
        const IdVector<NodeId, ScopeId> scopes = scopesOfAnchors(berths);
        for (const NodeBerth& berth : berths) {
            progress_.stopIfCancelled();
            addNode(nodes_[berth.node.index()], scopes[berth.anchor]);
        }
        addOutputs();
        return std::move(flow_);
    }

private:
    void addScopes() {
        flow_.scopes[kRootScope].module = catalog_.methods[method_].root;
        for (const ModuleId id : catalog_.modules.ids()) {
            const ModuleInfo& module = catalog_.modules[id];
            if (module.method == method_ && module.parent) {
                scopeOf_[id] =
                    flow_.addScope({.parent = scopeOf_[*module.parent], .name = module.path, .module = id});
            }
        }
    }

    IdVector<NodeId, ScopeId> scopesOfAnchors(const std::vector<NodeBerth>& berths) {
        IdVector<NodeId, ScopeId> scopes(nodes_.size());
        std::vector<const NodeRow*> anchors;
        for (const NodeBerth& berth : berths) {
            if (berth.side == 0) {
                const std::optional<ModuleId> module =
                    anchors.emplace_back(&nodes_[berth.node.index()])->module;
                scopes[berth.node] = module && scopeOf_.contains(*module) ? scopeOf_[*module] : kRootScope;
            }
        }
        for (const NodeCluster& cluster : clustersOf(anchors, graph_)) {
            const ScopeId module = scopes[anchors[cluster.first]->id];
            const bool isDecomposition = !cluster.originalOp.empty();
            const ScopeId scope =
                flow_.addScope({.parent = module,
                                .name = flow_.scopes[module].name,
                                .clusterTitle = isDecomposition ? shortOperatorTitle(cluster.originalOp)
                                                                : "same in every run",
                                .isDecomposition = isDecomposition});
            for (std::size_t anchor = cluster.first; anchor < cluster.end; ++anchor) {
                scopes[anchors[anchor]->id] = scope;
            }
        }
        return scopes;
    }

    std::string_view textOf(GraphValueId id) {
        const TensorType& type = graph_.values[id].type;
        const auto [entry, isNew] = typeTexts_.try_emplace({type.shape, type.dtype});
        return entry->second = isNew ? flow_.keep(formatTensor(type)) : entry->second;
    }

    void addInputs() {
        for (const GraphValueId id : graph_.values.ids()) {
            if (graph_.values[id].role == ValueRole::Input) {
                vertexOfValue_[id] =
                    flow_.add({.kind = VertexKind::Input,
                               .name = flow_.keep(fmt::format("input {}", flow_.vertices.size())),
                               .result = textOf(id)});
            }
        }
    }

    /// One vertex takes them all, since a model with a cache has two for each layer.
    void addOutputs() {
        const std::size_t before = flow_.inputs.size();
        for (const GraphValueId id : graph_.values.ids()) {
            if (const GraphValue& value = graph_.values[id]; value.isOutput && value.producer) {
                flow_.inputs.push_back({*vertexOfNode_[*value.producer], textOf(id)});
            }
        }
        if (const std::size_t count = flow_.inputs.size() - before; count > 0) {
            flow_.add({.kind = VertexKind::Output,
                       .name = flow_.keep(count == 1 ? "output" : fmt::format("{} outputs", count)),
                       .result = count == 1 ? flow_.inputs.back().tensor : ""});
        }
    }

    void addNode(const NodeRow& row, ScopeId scope) {
        FlowVertex vertex{.name = row.op,
                          .scope = scope,
                          .placement = placements_[row.id],
                          .node = row.id,
                          .handle = row.handle};
        if (graph_.nodes.contains(row.id)) {
            const Node& node = graph_.nodes[row.id];
            addOperands(node, scope);
            vertex.result = node.outputs.empty() ? "" : textOf(node.outputs.front());
            vertex.macs = macsOf(graph_, node);
        } else {
            for (const NodeId producer : edges_.producers[row.id]) {
                flow_.inputs.push_back({*vertexOfNode_[producer]});
            }
        }
        vertexOfNode_[row.id] = flow_.add(vertex);
    }

    void addOperands(const Node& node, ScopeId scope) {
        for (const GraphValueId id : node.inputs) {
            if (const GraphValue& value = graph_.values[id]; value.isWeight()) {
                vertexOfValue_[id] = flow_.add(
                    {.kind = VertexKind::Weight,
                     .name = value.weightName,
                     .result = textOf(id),
                     .scope = scope,
                     .weightBytes = vertexOfValue_[id] ? std::nullopt : std::optional(bytesOf(value.type))});
            }
        }
        for (const GraphValueId id : node.inputs) {
            const std::optional<NodeId> producer = graph_.values[id].producer;
            if (const std::optional<VertexId> source =
                    producer ? vertexOfNode_[*producer] : vertexOfValue_[id]) {
                flow_.inputs.push_back({*source, textOf(id)});
            }
        }
    }

    const Catalog& catalog_;
    MethodId method_;
    const Progress& progress_;
    const std::vector<NodeRow>& nodes_;
    const Graph& graph_;
    const GraphEdges& edges_;
    const NodePlacements& placements_;
    Flow flow_;
    IdVector<ModuleId, ScopeId> scopeOf_;
    IdVector<NodeId, std::optional<VertexId>> vertexOfNode_;
    IdVector<GraphValueId, std::optional<VertexId>> vertexOfValue_;
    std::map<std::tuple<const Shape&, const std::string&>, std::string_view> typeTexts_;
};

}  // namespace

Flow flowOfRecord(const Profile& profile, MethodId method, const Progress& progress) {
    return RecordFlowReader(profile, method, progress).read();
}

}  // namespace etscope
