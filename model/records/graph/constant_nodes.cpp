#include "model/records/graph/constant_nodes.h"

#include <algorithm>
#include <array>

#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// The pass leaves fills and quantisation alone, since their results are large. The rest draw random numbers.
bool isLeftToRunTime(std::string_view op) {
    constexpr auto kParts = std::to_array<std::string_view>(
        {"full", "empty", "quantize", "rand", "bernoulli", "multinomial", "dropout"});
    return !(op.starts_with("aten.") || op.starts_with("dim_order_ops.")) ||
           std::ranges::any_of(kParts, [&](std::string_view part) { return op.find(part) != op.npos; });
}

}  // namespace

std::vector<bool> nodesKnownAtExport(const Graph& graph) {
    std::vector<bool> known(graph.nodes.size());
    // A buffer may change between runs, unless the exporter made it to hold a scalar.
    const auto isKnown = [&](GraphValueId id) {
        const GraphValue& value = graph.values[id];
        return value.producer ? known[value.producer->index()]
                              : value.role == ValueRole::Parameter || value.role == ValueRole::Constant ||
                                    value.weightName.starts_with("_lifted_tensor_constant");
    };
    for (const NodeId id : graph.nodes.ids()) {
        const Node& node = graph.nodes[id];
        known[id.index()] =
            std::ranges::all_of(node.inputs, isKnown) && node.arguments && !isLeftToRunTime(node.op) &&
            std::ranges::count(graph.argumentsOf(node), ArgumentKind::Symbolic, &Argument::kind) == 0;
    }
    return known;
}

}  // namespace etscope
