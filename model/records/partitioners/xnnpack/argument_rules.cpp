#include "model/records/partitioners/xnnpack/argument_rules.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/ranges.h>

#include "model/records/partitioners/operator_table.h"

namespace etscope::xnnpack_rules {
namespace {

bool isSet(const OfferedNode& node, std::string_view flag) {
    return node.integer(flag).value_or(0) != 0;
}

bool changesQuantization(const OfferedNode& node) {
    const std::optional<OfferedNode> before = node.producerOf(node.input());
    const std::optional<OfferedNode> after = node.soleUser();
    if (!before || !after || before->overload() != "dequantize_per_tensor.default" ||
        after->overload() != "quantize_per_tensor.default") {
        return false;
    }
    return std::ranges::any_of(
        std::array{"scale", "zero_point", "quant_min", "quant_max", "dtype"},
        [&](const char* argument) { return before->literal(argument) != after->literal(argument); });
}

}  // namespace

RuleResult alpha(const OfferedNode& node) {
    constexpr double kTolerance = 2e-9;
    if (std::abs(node.number("alpha").value_or(1) - 1) <= kTolerance) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "add-alpha", "The argument alpha is {}; XNNPACK supports only 1.",
                     node.literal("alpha"));
}

RuleResult averagePool(const OfferedNode& node) {
    if (isSet(node, "ceil_mode")) {
        return objection(
            Reason::Argument, "pool-ceil-mode",
            "The argument ceil_mode is True; XNNPACK supports average pooling only with ceil_mode=False.");
    }
    if (node.integer("count_include_pad") != 0 &&
        std::ranges::any_of(node.integers("padding"), [](std::int64_t size) { return size != 0; })) {
        return objection(Reason::Argument, "pool-padding",
                         "The padding is {} and count_include_pad is True; XNNPACK supports padding only "
                         "with count_include_pad=False.",
                         node.literal("padding"));
    }
    const std::vector<std::int64_t> window = node.integers("kernel_size");
    const std::optional<double> divisor = node.number("divisor_override");
    if (window.empty() || !divisor) {
        return std::nullopt;
    }
    const double area = static_cast<double>(window.front()) * static_cast<double>(window.back());
    if (*divisor == area) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "pool-divisor",
                     "The divisor is {}; XNNPACK divides only by the window's size, {}.", *divisor, area);
}

RuleResult cast(const OfferedNode& node) {
    if (node.input().type.dtype == node.output().type.dtype) {
        return std::nullopt;
    }
    return objection(Reason::Dtype, "cast", "It casts {} from {} to {}; XNNPACK does not support casts.",
                     node.input().isWeight() ? "a constant" : "a tensor", node.input().type.dtype,
                     node.output().type.dtype);
}

RuleResult cloning(const OfferedNode& node) {
    const DimOrder& before = node.input().dimOrder;
    const DimOrder& after = node.output().dimOrder;
    if (before.empty() || after.empty() || before == after) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "clone-dim-order",
                     "It changes the dim order from {} to {}; XNNPACK supports only a clone that keeps it.",
                     fmt::join(before, " "), fmt::join(after, " "));
}

RuleResult concatenation(const OfferedNode& node) {
    if (node.distinctInputCount() != 1) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "cat-inputs",
                     "It concatenates {}; XNNPACK needs at least two different tensors.",
                     node.inputCount() == 1 ? "a single tensor" : "a tensor with itself");
}

RuleResult elu(const OfferedNode& node) {
    for (const char* scale : {"scale", "input_scale"}) {
        if (node.number(scale).value_or(1) != 1) {
            return objection(Reason::Argument, "elu-scale", "The argument {} is {}; XNNPACK supports only 1.",
                             scale, node.literal(scale));
        }
    }
    const bool isHalf = node.output().type.dtype == "float16";
    const double least = isHalf ? 0x1p-14 : std::numeric_limits<float>::min();
    const double greatest = isHalf ? 65504 : std::numeric_limits<float>::max();
    if (const double value = node.number("alpha").value_or(1); value >= least && value <= greatest) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "elu-alpha",
                     "The argument alpha is {}; XNNPACK supports only a positive number that {} can hold.",
                     node.literal("alpha"), node.output().type.dtype);
}

RuleResult gelu(const OfferedNode& node) {
    if (node.output().type.dtype != "float16") {
        return std::nullopt;
    }
    return objection(Reason::Dtype, "gelu-float16", "The tensor is float16, for which XNNPACK has no GELU.");
}

RuleResult maximumAlong(const OfferedNode& node) {
    if (rankOf(node.input()) != 4) {
        return objection(Reason::Rank, "max-rank",
                         "The input's rank is {}; XNNPACK computes a maximum only on tensors of rank 4.",
                         rankOf(node.input()));
    }
    if (const std::string& dtype = node.input().type.dtype;
        dtype != "float32" && dtype != "float16" && dtype != "int8" && dtype != "qint8") {
        return objection(Reason::Dtype, "tensor-type",
                         "A tensor is {}; XNNPACK supports only float32, float16 and int8 here.", dtype);
    }
    if (!node.hasUsedSecondResult()) {
        return std::nullopt;
    }
    return objection(Reason::UnsupportedOp, "indices-used",
                     "The indices are used; XNNPACK returns only the maximum values.");
}

RuleResult maxPool(const OfferedNode& node) {
    if (node.hasUsedSecondResult()) {
        return objection(Reason::UnsupportedOp, "indices-used",
                         "The indices are used; XNNPACK returns only the maximum values.");
    }
    if (isSet(node, "ceil_mode") && !isStatic(node.output().type.shape)) {
        return objection(Reason::DynamicShape, "pool-ceil-dynamic",
                         "The result's shape is {}; with ceil_mode XNNPACK needs a static shape.",
                         formatShape(node.output().type.shape));
    }
    const std::vector<std::int64_t> window = node.integers("kernel_size");
    const std::vector<std::int64_t> stride = node.integers("stride");
    if (!window.empty() && !stride.empty() &&
        (stride.front() > window.front() || stride.back() > window.back())) {
        return objection(
            Reason::Argument, "pool-stride",
            "The stride is {}; XNNPACK does not support a stride larger than the kernel size, {}.",
            node.literal("stride"), node.literal("kernel_size"));
    }
    if (node.overload() == "max_pool2d.default") {
        return std::nullopt;
    }
    return objection(Reason::UnsupportedOp, "decomposed-early",
                     "XNNPACK supports max_pool2d, but it was decomposed into max_pool2d_with_indices before "
                     "partitioning.");
}

RuleResult mean(const OfferedNode& node) {
    if (rankOf(node.input()) != 4) {
        return objection(Reason::Rank, "mean-rank",
                         "The input's rank is {}; XNNPACK computes a mean only on tensors of rank 4.",
                         rankOf(node.input()));
    }
    if (node.has("dtype")) {
        return objection(Reason::Dtype, "mean-dtype",
                         "The argument dtype is {}; XNNPACK does not support that argument.",
                         node.literal("dtype"));
    }
    std::vector<std::int64_t> dims = node.integers("dim");
    for (std::int64_t& dim : dims) {
        dim += dim < 0 ? 4 : 0;
    }
    if (!std::ranges::is_permutation(dims, std::array{2, 3})) {
        return objection(
            Reason::Argument, "mean-dims",
            "The argument dim is {}; XNNPACK averages only over the last two dimensions together.",
            node.literal("dim"));
    }
    if (isSet(node, "keepdim")) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "mean-keepdim",
                     "The argument keepdim is False; XNNPACK supports only True.");
}

RuleResult padding(const OfferedNode& node) {
    if (std::ranges::none_of(node.integers("pad"), [](std::int64_t size) { return size < 0; })) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "pad-negative",
                     "The padding is {}; XNNPACK does not support negative padding.", node.literal("pad"));
}

RuleResult power(const OfferedNode& node) {
    if (node.integer("exponent") == 2) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "pow-exponent", "The exponent is {}; XNNPACK supports only {}2.",
                     node.literal("exponent"), node.number("exponent") == 2.0 ? "the integer " : "");
}

RuleResult silu(const OfferedNode& node) {
    if (node.input().type.dtype == "float16") {
        return std::nullopt;
    }
    return objection(Reason::Dtype, "silu-type",
                     "The tensor is {}; XNNPACK supports silu as a single operator only in float16.",
                     node.input().type.dtype);
}

RuleResult slice(const OfferedNode& node) {
    if (node.integer("step").value_or(1) != 1) {
        return objection(Reason::Argument, "slice-step", "The step is {}; XNNPACK supports only 1.",
                         node.literal("step"));
    }
    if (changesQuantization(node)) {
        return objection(Reason::Quantization, "slice-quantization",
                         "The result is quantised with different parameters from the input; XNNPACK's slice "
                         "needs them to be the same.");
    }
    for (const TensorType* type : node.tensors()) {
        if (!isStatic(type->shape)) {
            return objection(Reason::DynamicShape, "slice-dynamic",
                             "A tensor's shape is {}; XNNPACK slices only tensors of static shape.",
                             formatShape(type->shape));
        }
    }
    if (std::ranges::count(node.output().type.shape, Extent{}) == 0) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "slice-empty",
                     "The slice of shape {} is empty; XNNPACK does not support empty tensors.",
                     formatShape(node.output().type.shape));
}

RuleResult softmax(const OfferedNode& node) {
    const std::int64_t last = rankOf(node.input()) - 1;
    if (const std::int64_t dim = node.integer("dim").value_or(-1); dim == -1 || dim == last) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "softmax-dim",
                     "The argument dim is {}; XNNPACK supports only the last dimension, {}.",
                     node.literal("dim"), last);
}

RuleResult unsqueeze(const OfferedNode& node) {
    const std::int64_t last = rankOf(node.input());
    if (const std::int64_t dim = node.integer("dim").value_or(-1); dim != -1 && dim != last) {
        return objection(Reason::Argument, "unsqueeze-dim",
                         "The new dimension is {}; XNNPACK can add one only at the end, as dimension {}.",
                         dim, last);
    }
    if (dynamicSizeCount(node.output()) < 2) {
        return std::nullopt;
    }
    return objection(Reason::DynamicShape, "two-dynamic-sizes",
                     "The result's shape is {}; XNNPACK reshapes with at most one dynamic size.",
                     formatShape(node.output().type.shape));
}

RuleResult upsample(const OfferedNode& node) {
    if (isStatic(node.output().type.shape)) {
        return std::nullopt;
    }
    return objection(Reason::DynamicShape, "upsample-dynamic",
                     "The result's shape is {}; XNNPACK upsamples only to a static shape.",
                     formatShape(node.output().type.shape));
}

}  // namespace etscope::xnnpack_rules
