// Layers that the quantiser left out of a model whose other layers it quantised.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/advice/rewrites.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

enum class LayerWeights { NotALayer, Float, Quantized };

LayerWeights weightsOfLayer(const Graph& graph, const Node& node) {
    const std::string_view stem = nodeStem(node.op);
    const std::optional<GraphValueId> given =
        stem == "linear" || stem == "convolution" ? graph.tensorNamed(node, "weight")
        : stem == "addmm" || stem == "mm"         ? graph.tensorNamed(node, "mat2")
                                                  : std::nullopt;
    if (!given) {
        return LayerWeights::NotALayer;
    }
    const GraphValue* weight = &graph.values[*given];
    // A linear layer that was decomposed transposes its weight first.
    if (const Node* source = weight->producer ? &graph.nodes[*weight->producer] : nullptr;
        source != nullptr && nodeStem(source->op) == "permute_copy" && !source->inputs.empty()) {
        weight = &graph.values[source->inputs.front()];
    }
    if (weight->producer) {
        return nodeStem(graph.nodes[*weight->producer].op).starts_with("dequantize")
                   ? LayerWeights::Quantized
                   : LayerWeights::NotALayer;
    }
    return weight->isWeight() && weight->type.dtype == "float32" ? LayerWeights::Float
                                                                 : LayerWeights::NotALayer;
}

}  // namespace

std::vector<Advice> adviseOnFloatLayers(const Profile& profile, const Workload& workload,
                                        const Progress& /*progress*/) {
    const Graph& graph = typedGraph(profile, workload.method);
    std::set<DebugHandle> inFloat;
    std::int64_t quantized = 0;
    for (const Node& node : graph.nodes) {
        const LayerWeights weights = weightsOfLayer(graph, node);
        quantized += weights == LayerWeights::Quantized ? 1 : 0;
        if (weights == LayerWeights::Float && node.handle) {
            inFloat.insert(*node.handle);
        }
    }
    if (quantized == 0) {
        return {};
    }
    std::vector<OperatorId> rows;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = profile.catalog().operators[times.op];
        if (op.kind == OperatorKind::DelegateOp && op.backend == kRewrittenBackend &&
            std::ranges::any_of(op.handles, [&](DebugHandle handle) { return inFloat.contains(handle); })) {
            rows.push_back(times.op);
        }
    }
    if (stakeOf(workload, rows).value_or(Stake()).shareOfMedianRun < kWorthTelling) {
        return {};
    }
    const std::int64_t left = std::ssize(inFloat);
    return {{.code = "float-layer",
             .cause = "float-layer",
             .title = fmt::format("{} of a quantised model {} in float32", formatCount(left, "layer"),
                                  left == 1 ? "runs" : "run"),
             .evidence = fmt::format(
                 "Of the model's {} convolutions and linear layers, only {} came out quantised. The time of "
                 "the others is inferred, since XNNPACK does not say which layer an operator belongs to.",
                 left + quantized, quantized),
             .change = "Unless they were left out for accuracy, give prepare_pt2e a quantiser that covers "
                       "every layer, and check the model's accuracy again.",
             .python = std::string(kQuantizeAllLayers),
             .operators = std::move(rows),
             .report = "operators"}};
}

}  // namespace etscope
