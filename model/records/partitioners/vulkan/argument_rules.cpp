#include "model/records/partitioners/vulkan/argument_rules.h"

#include <algorithm>
#include <limits>

#include "model/records/partitioners/operator_table.h"

namespace etscope::vulkan_rules {
namespace {

/// Counted from the front.
std::vector<std::int64_t> reducedDims(const OfferedNode& node) {
    std::vector<std::int64_t> dims = node.integers("dim");
    for (std::int64_t& dim : dims) {
        dim += dim < 0 ? rankOf(node.input()) : 0;
    }
    return dims;
}

Objection knownOnlyAtRunTime(const OfferedNode& node, std::string_view argument) {
    return objection(Reason::DynamicShape, "symbolic-argument",
                     "The argument {} is {}, which is known only at run time; Vulkan needs it fixed.",
                     argument, node.literal(argument));
}

}  // namespace

bool reducesOnlyLastDimension(const OfferedNode& node) {
    const std::int64_t rank = rankOf(node.input());
    const bool reducesAll = !node.has("dim") && !nodeStem(node.op()).starts_with("am");
    return reducesAll ? rank == 1 : reducedDims(node) == std::vector{rank - 1};
}

RuleResult argReduction(const OfferedNode& node) {
    if (reducesOnlyLastDimension(node)) {
        return std::nullopt;
    }
    return objection(
        Reason::Argument, "reduce-dims",
        "The argument dim is {}; Vulkan supports argmax and argmin only along the last dimension.",
        node.literal("dim"));
}

RuleResult batchNorm(const OfferedNode& node) {
    if (rankOf(node.input()) == 4) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "batch-norm-rank",
                     "The input's rank is {}; Vulkan supports a batch norm only at rank 4.",
                     rankOf(node.input()));
}

RuleResult convolution(const OfferedNode& node) {
    const Shape& shape = node.input().type.shape;
    if (shape.size() == 4 && shape.front() != Extent{1}) {
        return objection(
            Reason::Argument, "convolution-batch",
            "The batch size is {}; Vulkan supports a 2-D convolution only with a batch size of 1.",
            formatShape({shape.front()}));
    }
    if (shape.size() != 3 || node.integer("transposed") != 1) {
        return std::nullopt;
    }
    return objection(
        Reason::Argument, "convolution-transposed",
        "The convolution is 1-D and transposed; Vulkan supports transposed convolutions only in 2-D.");
}

RuleResult copying(const OfferedNode& node) {
    if (node.inputCount() < 2 || node.input(1).type == node.output().type) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "copy-converts",
                     "It copies {} into {}; Vulkan copies only between tensors of the same shape and dtype.",
                     formatTensor(node.input(1).type), formatTensor(node.output().type));
}

RuleResult embedding(const OfferedNode& node) {
    constexpr double kMostElements = 1 << 27;
    double elements = 1;
    for (const Extent extent : node.input().type.shape) {
        elements *= static_cast<double>(extent.size);
    }
    if (elements <= kMostElements) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "embedding-size",
                     "The embedding table's shape is {}; Vulkan supports at most {} elements.",
                     formatShape(node.input().type.shape), kMostElements);
}

RuleResult gridSample(const OfferedNode& node) {
    if (node.integer("interpolation_mode").value_or(0) == 0 &&
        node.integer("padding_mode").value_or(0) <= 1) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "grid-sample-mode",
                     "The interpolation mode is {} and the padding mode {}; Vulkan supports only bilinear "
                     "(0), with the padding zeros (0) or border (1).",
                     node.literal("interpolation_mode"), node.literal("padding_mode"));
}

RuleResult indexing(const OfferedNode& node) {
    if (node.inputCount() > 2) {
        return objection(Reason::Argument, "index-tensors",
                         "It has {} index tensors; Vulkan supports only one.", node.inputCount() - 1);
    }
    if (node.inputCount() < 2 || rankOf(node.input(1)) == 1) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "index-tensors",
                     "The index's rank is {}; Vulkan supports only rank 1.", rankOf(node.input(1)));
}

RuleResult padding(const OfferedNode& node) {
    return std::ranges::count(argumentNamed(node.arguments(), "pad"), ArgumentKind::Symbolic,
                              &Argument::kind) > 0
               ? RuleResult(knownOnlyAtRunTime(node, "pad"))
               : std::nullopt;
}

RuleResult reduction(const OfferedNode& node) {
    if (reducesOnlyLastDimension(node)) {
        return std::nullopt;
    }
    const std::vector<std::int64_t> dims = reducedDims(node);
    if (dims.empty() || dims.size() > 2) {
        return objection(Reason::Argument, "reduce-dims",
                         "It reduces {} dimensions; Vulkan needs one or two, named in dim.",
                         dims.empty() ? "all" : std::to_string(dims.size()));
    }
    if (node.integer("keepdim") != 1 && node.overload() != "any.dim") {
        return objection(Reason::Argument, "reduce-keepdim",
                         "The argument dim is {} and keepdim is False; Vulkan supports keepdim=False only "
                         "for the last dimension.",
                         node.literal("dim"));
    }
    const Shape& shape = node.input().type.shape;
    const auto reduces = [&](std::int64_t dim) { return std::ranges::count(dims, dim) > 0; };
    if (shape.size() != 4 || (!reduces(0) && (!reduces(1) || shape.front().size == 1))) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "reduce-dims",
                     "The argument dim is {} for the shape {}; Vulkan cannot reduce over the batch "
                     "dimension, and can reduce over channels only with a batch size of 1.",
                     node.literal("dim"), formatShape(shape));
}

RuleResult scalar(const OfferedNode& node) {
    const auto value = std::ranges::find_if(node.arguments(), [](const Argument& argument) {
        return argument.item == Argument::kNoItem && argument.kind != ArgumentKind::Tensor &&
               argument.kind != ArgumentKind::EmptyList;
    });
    if (value == node.arguments().end()) {
        return std::nullopt;
    }
    if (value->kind == ArgumentKind::Symbolic) {
        return knownOnlyAtRunTime(node, value->name);
    }
    // A comparison computes in the type of its input.
    const bool compares = node.output().type.dtype == "bool" && node.overload().ends_with(".Scalar");
    const bool isWhole = (compares ? node.input() : node.output()).type.dtype.starts_with("int");
    const double number = node.number(value->name).value_or(0);
    if (value->kind == ArgumentKind::Real && !value->real) {
        return objection(Reason::Argument, "scalar-value",
                         "The argument {} is nan, which Vulkan does not support.", value->name);
    }
    if (!isWhole || (number >= std::numeric_limits<std::int32_t>::min() &&
                     number <= std::numeric_limits<std::int32_t>::max())) {
        return std::nullopt;
    }
    return objection(Reason::Argument, "scalar-value",
                     "The argument {} is {}; Vulkan's integers have 32 bits.", value->name,
                     node.literal(value->name));
}

RuleResult sizeArithmetic(const OfferedNode& /*node*/) {
    return objection(
        Reason::DynamicShape, "size-for-cpu",
        "It computes a dynamic size, which is delegated to Vulkan only if every node that uses it is too.");
}

}  // namespace etscope::vulkan_rules
