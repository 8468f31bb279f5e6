#include "parsers/record/graph_merge.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

namespace etscope {

std::unordered_set<DebugHandle> missingHandles(const RecordedMethod& method) {
    std::unordered_set<DebugHandle> missing;
    for (const auto& entry : method.instructions) {
        missing.insert(entry.second.handles.begin(), entry.second.handles.end());
    }
    for (const Node& node : method.graph.nodes) {
        if (node.handle) {
            missing.erase(*node.handle);
        }
    }
    return missing;
}

void mergeLaterStage(Graph& graph, std::size_t firstLater, const std::unordered_set<DebugHandle>& wanted) {
    std::unordered_map<DebugHandle, NodeId> earlier;
    // A dropped node's results count as those of the earlier node with its handle.
    std::unordered_map<NodeId, NodeId> standIn;
    // The nodes to keep, each with the number of earlier nodes that go before or with it.
    std::vector<std::pair<std::size_t, NodeId>> kept;
    std::size_t place = 0;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const NodeId id(index);
        const std::optional<DebugHandle> handle = graph.nodes[id].handle;
        if (index < firstLater) {
            kept.emplace_back(index + 1, id);
            if (handle) {
                earlier[*handle] = id;
            }
        } else if (handle && wanted.contains(*handle)) {
            kept.emplace_back(place, id);
        } else if (handle && earlier.contains(*handle)) {
            standIn[id] = earlier[*handle];
            place = std::max(place, earlier[*handle].index() + 1);
        }
    }
    std::sort(kept.begin(), kept.end());

    IdVector<NodeId, Node> nodes;
    IdVector<NodeId, std::optional<NodeId>> moved(graph.nodes.size());
    for (const auto& entry : kept) {
        moved[entry.second] = nodes.add(std::move(graph.nodes[entry.second]));
    }
    for (GraphValue& value : graph.values) {
        if (value.producer) {
            const auto other = standIn.find(*value.producer);
            value.producer = moved[other != standIn.end() ? other->second : *value.producer];
        }
    }
    graph.nodes = std::move(nodes);
}

}  // namespace etscope
