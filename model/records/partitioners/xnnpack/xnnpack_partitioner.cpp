// XNNPACK's operators, and the rules that hold for all of them.
#include "model/records/partitioners/xnnpack/xnnpack_partitioner.h"

#include "model/records/partitioners/operator_table.h"
#include "model/records/partitioners/xnnpack/argument_rules.h"
#include "model/records/partitioners/xnnpack/weight_rules.h"

namespace etscope {
namespace {

struct XnnpackDemands {
    enum class Types {
        Floats,
        FloatsButBfloat16,
        FloatsOrInt8,
        /// None of the common rules applies.
        OwnRule,
    };

    NodeRule rule = nullptr;
    Types types = Types::Floats;
};

const OperatorTable<XnnpackDemands>& xnnpackOperators() {
    using namespace xnnpack_rules;
    using enum XnnpackDemands::Types;
    static const OperatorTable<XnnpackDemands> table(
        "XNNPACK", "ExecuTorch 1.6",
        {{"abs.default bmm.default ceil.default clamp.default cos.default div.Tensor exp.default "
          "floor.default hardswish.default hardtanh.default leaky_relu.default log.default maximum.default "
          "minimum.default mul.Tensor neg.default permute_copy.default relu.default rsqrt.default "
          "sigmoid.default sin.default sqrt.default tanh.default view_copy.default",
          {}},
         {"quantize_per_tensor.default dequantize_per_tensor.default", {nullptr, FloatsOrInt8}},
         {"add.Tensor sub.Tensor", {alpha}},
         {"avg_pool2d.default", {averagePool, FloatsButBfloat16}},
         {"max_pool2d.default max_pool2d_with_indices.default", {maxPool, FloatsButBfloat16}},
         {"cat.default", {concatenation}},
         {"clone.default _clone_dim_order.default", {cloning}},
         {"constant_pad_nd.default", {padding}},
         {"elu.default", {elu}},
         {"gelu.default", {gelu}},
         {"max.dim", {maximumAlong, OwnRule}},
         {"mean.dim", {mean, FloatsButBfloat16}},
         {"pow.Tensor_Scalar", {power}},
         {"silu.default", {silu}},
         {"slice_copy.Tensor", {slice}},
         {"_softmax.default", {softmax, FloatsButBfloat16}},
         {"_to_dim_order_copy.default", {cast}},
         {"unsqueeze_copy.default", {unsqueeze}},
         {"upsample_bilinear2d.vec", {upsample, FloatsButBfloat16}},
         {"linear.default mm.default addmm.default", {matrixProduct}},
         {"convolution.default", {convolution, FloatsButBfloat16}},
         {"prelu.default", {prelu}},
         {"_native_batch_norm_legit_no_training.default", {batchNorm}}});
    return table;
}

RuleResult xnnpackTakesType(const OfferedNode& node, const std::string& dtype, XnnpackDemands::Types types,
                            const PartitionerContext& context) {
    using enum XnnpackDemands::Types;
    if (dtype == "bfloat16" && types == FloatsButBfloat16) {
        return objection(Reason::Dtype, "bfloat16-operator",
                         "A tensor is bfloat16; XNNPACK supports {} only for float32 and float16.",
                         nodeStem(node.op()));
    }
    if (dtype == "bfloat16" && !context.tookBfloat16) {
        return objection(Reason::Dtype, "bfloat16-option",
                         "A tensor is bfloat16, which XNNPACK supports only with enable_bf16=True.");
    }
    if (dtype == "float32" || dtype == "float16" || dtype == "bfloat16" ||
        (types == FloatsOrInt8 && (dtype == "int8" || dtype.starts_with('q')))) {
        return std::nullopt;
    }
    // A cast is better told by both of its types.
    if (node.overload() == "_to_dim_order_copy.default" &&
        node.input().type.dtype != node.output().type.dtype) {
        return xnnpack_rules::cast(node);
    }
    return objection(Reason::Dtype, "tensor-type", "A tensor is {}; XNNPACK supports only {}.", dtype,
                     types == FloatsOrInt8 ? "floats and int8 here" : "float32 and float16");
}

RuleResult xnnpackTakesInputs(const OfferedNode& node, XnnpackDemands::Types types,
                              const PartitionerContext& context) {
    std::size_t position = 0;
    for (const Argument& argument : node.arguments()) {
        if (argument.kind == ArgumentKind::Symbolic) {
            return objection(Reason::DynamicShape, "symbolic-argument",
                             "The argument {} is {}, which is known only at run time; XNNPACK needs fixed "
                             "numbers.",
                             argument.name, node.literal(argument.name));
        }
        if (argument.kind != ArgumentKind::Tensor) {
            continue;
        }
        const TensorType& type = node.input(position++).type;
        if (std::ranges::count(type.shape, Extent{}) > 0) {
            return objection(Reason::Dtype, "empty-input",
                             "An input of shape {} is empty; XNNPACK does not support empty tensors.",
                             formatShape(type.shape));
        }
        if (RuleResult found = xnnpackTakesType(node, type.dtype, types, context)) {
            return found;
        }
        if (type.dtype != node.input().type.dtype) {
            return objection(Reason::Dtype, "mixed-types",
                             "The inputs are {} and {}; XNNPACK needs them to have the same dtype.",
                             node.input().type.dtype, type.dtype);
        }
    }
    return std::nullopt;
}

RuleResult xnnpackCommonRules(const OfferedNode& node, XnnpackDemands::Types types,
                              const PartitionerContext& context) {
    constexpr std::size_t kMostDimensions = 6;
    RuleResult found = xnnpackTakesInputs(node, types, context);
    // The indices of a pooling come only with its decomposition.
    if (!found && node.outputCount() > 0) {
        found = xnnpackTakesType(node, node.output().type.dtype, types, context);
    }
    for (const TensorType* type : node.tensors()) {
        if (!found && type->shape.size() > kMostDimensions) {
            found = objection(Reason::Rank, "tensor-rank",
                              "A tensor has {} dimensions; XNNPACK supports at most {}.", type->shape.size(),
                              kMostDimensions);
        }
    }
    return found;
}

/// It comes last, out of the real order, since a record does not mark such sizes and other rules are surer.
RuleResult xnnpackKnowsSizes(const OfferedNode& node, const PartitionerContext& context) {
    for (std::size_t position = 0; context.inputsAreFixed && position < node.inputCount(); ++position) {
        if (const Shape& shape = node.input(position).type.shape; !isStatic(shape)) {
            return objection(
                Reason::DynamicShape, "data-dependent-size",
                "An input's shape, {}, depends on data; XNNPACK does not support data-dependent shapes.",
                formatShape(shape));
        }
    }
    return std::nullopt;
}

class XnnpackPartitioner final : public Partitioner {
public:
    RuleResult judge(const OfferedNode& node, const PartitionerContext& context) const override {
        const XnnpackDemands* demands = xnnpackOperators().find(node.overload());
        if (demands == nullptr) {
            return xnnpack_rules::belongsToQuantizedLayer(nodeStem(node.op()))
                       ? withoutLayer(node.overload())
                       : xnnpackOperators().lacks(node.op());
        }
        if (!node.isTyped()) {
            return std::nullopt;
        }
        if (demands->types == XnnpackDemands::Types::OwnRule) {
            return demands->rule(node);
        }
        RuleResult found = xnnpackCommonRules(node, demands->types, context);
        if (!found && demands->rule != nullptr) {
            found = demands->rule(node);
        }
        return found ? found : xnnpackKnowsSizes(node, context);
    }

    RuleResult judgeName(std::string_view stem) const override {
        return xnnpack_rules::belongsToQuantizedLayer(stem) ? std::nullopt
                                                            : xnnpackOperators().lacksEveryOverloadOf(stem);
    }

    std::string_view release() const override { return xnnpackOperators().release(); }

private:
    static Objection withoutLayer(std::string_view overload) {
        return objection(Reason::UnsupportedOp, "lone-quantize",
                         "XNNPACK delegates {} only as part of a quantised layer that it also delegates.",
                         overload);
    }
};

}  // namespace

const Partitioner& xnnpackPartitioner() {
    static const XnnpackPartitioner partitioner;
    return partitioner;
}

}  // namespace etscope
