#include "model/display/graph/flow/clusters.h"

#include <algorithm>

#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// Fewer are as easy to read without a box around them.
constexpr std::size_t kLeastCluster = 4;

std::vector<bool> nodesFedByInputs(const Graph& graph) {
    std::vector<bool> fed(graph.nodes.size());
    for (const NodeId id : graph.nodes.ids()) {
        fed[id.index()] = std::ranges::any_of(graph.nodes[id].inputs, [&](GraphValueId input) {
            const GraphValue& value = graph.values[input];
            return value.producer ? fed[value.producer->index()] : !value.isWeight();
        });
    }
    return fed;
}

}  // namespace

std::vector<NodeCluster> clustersOf(std::span<const NodeRow* const> order, const Graph& graph) {
    const std::vector<bool> fed = nodesFedByInputs(graph);
    std::vector<NodeCluster> clusters;
    for (std::size_t first = 0; first < order.size();) {
        const NodeRow& start = *order[first];
        const auto lengthWhile = [&](const auto& belongs) {
            const auto rest = order.subspan(first);
            const auto end = std::ranges::find_if_not(
                rest, [&](const NodeRow* node) { return node->module == start.module && belongs(*node); });
            return static_cast<std::size_t>(end - rest.begin());
        };
        const std::size_t parts = lengthWhile([&](const NodeRow& node) {
            return node.originalOp == start.originalOp && node.stack == start.stack &&
                   !node.originalOp.empty() && nodeStem(node.originalOp) != nodeStem(node.op);
        });
        const std::size_t length = parts >= kLeastCluster ? parts : lengthWhile([&](const NodeRow& node) {
            return node.id.index() < fed.size() && !fed[node.id.index()];
        });
        if (length >= kLeastCluster) {
            clusters.push_back(
                {first, first + length, length == parts ? start.originalOp : std::string_view()});
        }
        first += length >= kLeastCluster ? length : 1;
    }
    return clusters;
}

}  // namespace etscope
