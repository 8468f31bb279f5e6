#include "model/records/partitioners/vulkan/vulkan_operators.h"

#include "model/records/partitioners/vulkan/argument_rules.h"

namespace etscope {

const OperatorTable<VulkanDemands>& vulkanOperators() {
    using namespace vulkan_rules;
    using enum VulkanDemands::Storage;
    constexpr unsigned kFloats = VulkanDemands::kFloats;
    constexpr unsigned kIntegers = VulkanDemands::kIntegers;
    constexpr unsigned kBools = VulkanDemands::kBools;
    constexpr unsigned kNumbers = kFloats | kIntegers;
    constexpr unsigned kPlain = kNumbers | kBools;
    // clang-format off
    static const OperatorTable<VulkanDemands> table("Vulkan", "ExecuTorch 1.6", {
        {"abs.default cos.default exp.default gelu.default hardshrink.default hardswish.default hardtanh.default "
         "leaky_relu.default log10.default neg.default relu.default round.default rsqrt.default sigmoid.default "
         "sin.default sqrt.default tanh.default _softmax.default _log_softmax.default bmm.default mm.default "
         "addmm.default linear.default _weight_int8pack_mm.default pixel_shuffle.default native_layer_norm.default "
         "sdpa_with_kv_cache.default update_cache.default custom_sdpa.default", {kFloats}},
        {"unfold_copy.default", {kFloats, Any}},
        {"clamp.default cat.default arange.start_step", {kNumbers}},
        {"add.Tensor sub.Tensor mul.Tensor div.Tensor div.Tensor_mode minimum.default pow.Tensor_Tensor",
         {kNumbers, Any}},
        {"pow.Tensor_Scalar mul.Scalar", {kFloats, Any, scalar}},
        {"eq.Tensor lt.Tensor le.Tensor gt.Tensor ge.Tensor", {.inputs = kNumbers, .storage = Any, .result = kBools}},
        {"eq.Scalar ne.Scalar lt.Scalar le.Scalar gt.Scalar ge.Scalar",
         {.inputs = kNumbers, .storage = Any, .rule = scalar, .result = kBools}},
        {"bitwise_and.Tensor bitwise_or.Tensor bitwise_not.default logical_and.default logical_or.default "
         "logical_not.default", {kBools, Any}},
        {"where.self", {.inputs = kFloats, .firstInput = kBools, .result = kFloats}},
        {"mean.dim sum.dim_IntList amax.default amin.default", {kFloats, ByReducedDims, reduction}},
        {"any.dim", {kBools, ByReducedDims, reduction}},
        {"argmax.default argmin.default", {.inputs = kFloats, .storage = Any, .rule = argReduction, .result = kIntegers}},
        {"avg_pool2d.default max_pool2d.default max_pool2d_with_indices.default", {kFloats, Texture}},
        {"convolution.default", {kFloats, Texture, convolution}},
        {"_native_batch_norm_legit_no_training.default", {kFloats, Texture, batchNorm}},
        {"grid_sampler_2d.default", {kFloats, Texture, gridSample}},
        {"native_group_norm.default upsample_nearest2d.vec upsample_bilinear2d.vec",
         {.inputs = kFloats, .storage = Texture, .resizes = false}},
        {"alias_copy.default clone.default _clone_dim_order.default _to_dim_order_copy.default expand_copy.default "
         "gather.default permute_copy.default select_copy.int slice_copy.Tensor split_with_sizes_copy.default "
         "squeeze_copy.dims unsqueeze_copy.default view_copy.default", {kPlain, Any}},
        {"_to_copy.default permute.default ones.default ones_like.default zeros.default zeros_like.default", {kPlain}},
        {"full.default full_like.default", {kPlain, FourDimensions, scalar}},
        {"scalar_tensor.default", {kNumbers, Texture, scalar}},
        {"constant_pad_nd.default", {kPlain, FourDimensions, padding}},
        {"repeat.default", {.inputs = kPlain, .resizes = false}},
        {"t_copy.default flip.default", {.inputs = kPlain, .storage = Texture, .resizes = false}},
        {"index_select.default", {kPlain, Texture}},
        {"index.Tensor", {kNumbers, FourDimensions, indexing}},
        {"embedding.default", {.inputs = kIntegers, .rule = embedding, .firstInput = kFloats}},
        {"embedding_4bit.dtype", {.rule = embedding}},
        {"copy.default", {.rule = copying}},
        {"quantize_per_tensor.default quantize_per_tensor.tensor dequantize_per_tensor.default "
         "dequantize_per_tensor.tensor", {.storage = Any, .resizes = false}},
        {"quantize_per_channel.default dequantize_per_channel.default quantize_per_token.default "
         "dequantize_per_token.default quantize_affine.default dequantize_affine.default choose_qparams.tensor "
         "choose_qparams_per_token_asymmetric.default choose_qparams_affine.default "
         "_assert_scalar.default sym_constrain_range_for_size.default _operator.getitem _operator.lt _operator.le "
         "_operator.gt _operator.ge _operator.eq", {}},
        {"sym_size.int _operator.add _operator.sub _operator.mul _operator.floordiv", {.rule = sizeArithmetic}},
    });
    // clang-format on
    return table;
}

}  // namespace etscope
