#include "model/records/partitioners/xnnpack/weight_rules.h"

#include "model/records/partitioners/operator_table.h"

namespace etscope::xnnpack_rules {
namespace {

using Neighbour = std::optional<OfferedNode>;

bool is(const Neighbour& node, std::string_view startOfOverload) {
    return node && node->overload().starts_with(startOfOverload);
}

/// The layer's operands, and the node that yields its result.
struct WeightedLayer {
    const GraphValue* input = nullptr;
    const GraphValue* weight = nullptr;
    const GraphValue* bias = nullptr;
    OfferedNode last;
};

RuleResult needConstant(const OfferedNode& node, const GraphValue& value, std::string_view noun) {
    if (value.isWeight()) {
        return std::nullopt;
    }
    const Neighbour producer = node.producerOf(value);
    return objection(Reason::WeightsNotConstant, "weight-computed",
                     "The {} is {}; XNNPACK needs a parameter, a buffer or a constant.", noun,
                     producer ? fmt::format("computed by {}", nodeStem(producer->op())) : "an input");
}

bool isQuantizedAtRunTime(const OfferedNode& node, const GraphValue& input) {
    const Neighbour dequantize = node.producerOf(input);
    return is(dequantize, "dequantize_") &&
           is(dequantize->producerOf(dequantize->input(1)), "choose_qparams") &&
           is(dequantize->producerOf(dequantize->input(2)), "choose_qparams");
}

RuleResult needStaticPattern(const OfferedNode& node, const WeightedLayer& layer) {
    Neighbour before = node.producerOf(*layer.input);
    if (node.overload() == "convolution.default" && is(before, "constant_pad_nd")) {
        before = before->producerOf(before->input());
    }
    if (!is(before, "dequantize_")) {
        return objection(Reason::Quantization, "weight-only",
                         "The weight is quantised but the input is {}; XNNPACK needs both quantised.",
                         layer.input->type.dtype);
    }
    if (layer.last.userCount() > 1) {
        return objection(Reason::Quantization, "result-not-quantized",
                         "The result has {} users; XNNPACK needs it to go to one quantise node.",
                         layer.last.userCount());
    }
    Neighbour after = layer.last.soleUser();
    if (is(after, "relu.") || is(after, "hardtanh.")) {
        after = after->soleUser();
    }
    if (is(after, "quantize_")) {
        return std::nullopt;
    }
    return objection(Reason::Quantization, "result-not-quantized",
                     "The result stays {}; when the input and weight are quantised, XNNPACK needs the result "
                     "to be quantised too.",
                     layer.last.output().type.dtype);
}

RuleResult judgeLayer(const OfferedNode& node, const WeightedLayer& layer) {
    if (layer.bias != nullptr && node.distinctInputCount() > 2) {
        if (RuleResult found = needConstant(node, *layer.bias, "bias")) {
            return found;
        }
    }
    const Neighbour dequantize = node.producerOf(*layer.weight);
    if (!is(dequantize, "dequantize_")) {
        return needConstant(node, *layer.weight, "weight");
    }
    if (RuleResult found = needConstant(node, dequantize->input(), "quantised weight")) {
        return found;
    }
    if (!isQuantizedAtRunTime(node, *layer.input)) {
        return needStaticPattern(node, layer);
    }
    if (!is(dequantize, "dequantize_per_tensor")) {
        return std::nullopt;
    }
    return objection(Reason::Quantization, "per-tensor-weight",
                     "The weight has a single, per-tensor scale; with dynamic quantisation XNNPACK needs one "
                     "for each channel or group.");
}

/// What the linear layer was given, before its decomposition transposed or flattened it.
const GraphValue* beforeDecomposition(const OfferedNode& node, const GraphValue& value,
                                      std::string_view step) {
    const Neighbour producer = node.producerOf(value);
    return is(producer, step) && producer->comesFrom("linear") ? &producer->input() : &value;
}

RuleResult needQuantizedConvolution(const OfferedNode& node) {
    const Neighbour dequantize = node.producerOf(node.input(1));
    const Shape& weight = node.input(1).type.shape;
    if (!is(dequantize, "dequantize_") || weight.size() < 3) {
        return std::nullopt;
    }
    const std::int64_t groups = node.integer("groups").value_or(1);
    const bool transposed = node.integer("transposed") == 1;
    const bool depthwise = transposed ? weight[0].size == groups : weight[1].size == 1;
    if (isQuantizedAtRunTime(node, node.input()) && (weight.size() == 3 || depthwise)) {
        return objection(Reason::Quantization, "dynamic-convolution",
                         "The convolution is {}, which XNNPACK does not support with dynamic quantisation.",
                         weight.size() == 3 ? "1-D" : "depthwise");
    }
    if (!transposed || dequantize->overload() != "dequantize_per_channel.default" ||
        (groups <= 1 && dequantize->integer("axis") == 1)) {
        return std::nullopt;
    }
    return objection(
        Reason::Quantization, "transposed-per-channel",
        "It is transposed, with groups={} and scales along axis {}; XNNPACK needs groups=1 and axis 1.",
        groups, dequantize->literal("axis"));
}

}  // namespace

RuleResult matrixProduct(const OfferedNode& node) {
    if (node.inputCount() < 2) {
        return std::nullopt;
    }
    const std::size_t first = node.overload() == "addmm.default" ? 1 : 0;
    WeightedLayer layer{&node.input(first), &node.input(first + 1),
                        node.inputCount() > 2 ? &node.input(first == 1 ? 0 : 2) : nullptr, node};
    if (node.overload() == "linear.default" || !node.comesFrom("linear")) {
        return judgeLayer(node, layer);
    }
    layer.input = beforeDecomposition(node, *layer.input, "view_copy");
    layer.weight = beforeDecomposition(node, *layer.weight, "permute_copy");
    if (const Neighbour user = node.soleUser(); is(user, "view_copy") && user->comesFrom("linear")) {
        layer.last = *user;
    }
    if (RuleResult found = judgeLayer(node, layer); found || layer.weight == &node.input(first + 1)) {
        return found;
    }
    return objection(Reason::WeightsNotConstant, "decomposed-early",
                     "The linear layer was decomposed before XNNPACK saw it, so its weight is computed by "
                     "permute_copy.");
}

RuleResult convolution(const OfferedNode& node) {
    if (node.inputCount() < 2) {
        return std::nullopt;
    }
    if (RuleResult found = judgeLayer(
            node, {&node.input(), &node.input(1), node.inputCount() > 2 ? &node.input(2) : nullptr, node})) {
        return found;
    }
    const std::int64_t dimensions = rankOf(node.input(1)) - 2;
    if (dimensions > 2) {
        return objection(Reason::Rank, "convolution-rank",
                         "The convolution is {}-D; XNNPACK supports 1-D and 2-D.", dimensions);
    }
    if (dimensions == 1 && dynamicSizeCount(node.input()) > 1) {
        return objection(
            Reason::DynamicShape, "two-dynamic-sizes",
            "The input's shape is {}; XNNPACK supports a 1-D convolution with at most one dynamic size.",
            formatShape(node.input().type.shape));
    }
    return needQuantizedConvolution(node);
}

RuleResult prelu(const OfferedNode& node) {
    return node.inputCount() == 2 ? needConstant(node, node.input(1), "slope") : std::nullopt;
}

RuleResult batchNorm(const OfferedNode& node) {
    const Neighbour before = node.producerOf(node.input());
    const std::int64_t rank = rankOf(node.input());
    if (rank < 2 || rank > 4) {
        return objection(Reason::Rank, "batch-norm-rank",
                         "The input's rank is {}; XNNPACK supports a batch norm only at ranks 2 to 4.", rank);
    }
    const bool mayFold = (is(before, "convolution.") || (is(before, "linear.") && rank == 2)) &&
                         before->soleUser() && before->input(1).isWeight() && node.input(1).isWeight();
    if (node.input().type.dtype == "bfloat16" && !(mayFold && is(before, "linear."))) {
        return objection(
            Reason::Dtype, "bfloat16-operator",
            "A tensor is bfloat16; XNNPACK supports such a batch norm only after a linear layer.");
    }
    if (mayFold) {
        return std::nullopt;
    }
    if (node.input().type.shape[1].kind != Extent::Kind::Exact) {
        return objection(Reason::DynamicShape, "batch-norm-channels",
                         "The input's shape is {}; XNNPACK needs a fixed number of channels.",
                         formatShape(node.input().type.shape));
    }
    RuleResult found;
    for (std::size_t position = 1; !found && position < node.inputCount(); ++position) {
        found = needConstant(node, node.input(position), "weight, bias, mean or variance");
    }
    return found;
}

bool belongsToQuantizedLayer(std::string_view stem) {
    return stem.starts_with("quantize_") || stem.starts_with("dequantize_") ||
           stem.starts_with("choose_qparams");
}

}  // namespace etscope::xnnpack_rules
