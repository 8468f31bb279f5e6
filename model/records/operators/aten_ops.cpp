#include "model/records/operators/aten_ops.h"

#include <algorithm>
#include <array>

namespace etscope {
namespace {

constexpr std::string_view kAtenPrefix = "aten.";

// clang-format off
/// The operators tagged `core` in PyTorch 2.13. Export decomposes every other that it can.
constexpr auto kCoreAtenOps = std::to_array<std::string_view>({
    "_adaptive_avg_pool2d.default", "_adaptive_avg_pool2d_backward.default", "_adaptive_avg_pool3d.default",
    "_cdist_forward.default", "_embedding_bag.default", "_fft_c2r.default", "_fft_r2c.default",
    "_local_scalar_dense.default", "_log_softmax.default", "_native_batch_norm_legit.default",
    "_native_batch_norm_legit.no_stats", "_native_batch_norm_legit_no_training.default",
    "_pdist_forward.default", "_softmax.default", "_to_copy.default", "abs.default", "acos.default",
    "acosh.default", "adaptive_avg_pool1d.default", "add.Scalar", "add.Tensor", "addmm.default",
    "alias.default", "amax.default", "amin.default", "any.default", "any.dim", "any.dims",
    "arange.start_step", "argmax.default", "argmin.default", "as_strided.default", "asin.default",
    "asinh.default", "atan.default", "atan2.default", "atan2.out", "atanh.default", "avg_pool1d.default",
    "avg_pool2d.default", "avg_pool2d_backward.default", "avg_pool3d.default", "bitwise_and.Scalar",
    "bitwise_and.Tensor", "bitwise_not.default", "bitwise_or.Scalar", "bitwise_or.Tensor",
    "bitwise_xor.Scalar", "bitwise_xor.Tensor", "bmm.default", "cat.default", "ceil.default",
    "clamp.Tensor", "clamp.default", "clone.default", "col2im.default", "constant_pad_nd.default",
    "convolution.default", "convolution_backward.default", "copy.default", "cos.default", "cosh.default",
    "cumsum.default", "diagonal.default", "div.Scalar", "div.Scalar_mode", "div.Tensor", "div.Tensor_mode",
    "elu.default", "embedding.default", "embedding_dense_backward.default", "empty.memory_format",
    "empty_strided.default", "eq.Scalar", "eq.Tensor", "erf.default", "exp.default", "expand.default",
    "expm1.default", "fill.Scalar", "flip.default", "floor.default", "fmod.Scalar", "fmod.Tensor",
    "full.default", "full_like.default", "gather.default", "ge.Scalar", "ge.Tensor", "gelu.default",
    "grid_sampler_2d.default", "gt.Scalar", "gt.Tensor", "hardtanh.default", "index.Tensor",
    "index_put.default", "index_select.default", "isinf.default", "isnan.default", "le.Scalar", "le.Tensor",
    "leaky_relu.default", "log.default", "log10.default", "log1p.default", "log2.default",
    "logical_and.default", "logical_not.default", "logical_or.default", "logical_xor.default", "lt.Scalar",
    "lt.Tensor", "masked_scatter.default", "max.dim", "max_pool2d_with_indices.default",
    "max_pool2d_with_indices_backward.default", "max_pool3d_with_indices.default", "maximum.default",
    "mean.default", "mean.dim", "min.dim", "minimum.default", "mm.default", "mul.Scalar", "mul.Tensor",
    "native_dropout.default", "native_group_norm.default", "native_group_norm_backward.default",
    "native_layer_norm.default", "native_layer_norm_backward.default", "ne.Scalar", "ne.Tensor",
    "neg.default", "nonzero.default", "permute.default", "pow.Scalar", "pow.Tensor_Scalar",
    "pow.Tensor_Tensor", "prod.default", "prod.dim_int", "rand.default", "randn.default",
    "randperm.default", "reciprocal.default", "reflection_pad1d.default", "reflection_pad2d.default",
    "reflection_pad3d.default", "relu.default", "remainder.Scalar", "remainder.Tensor", "repeat.default",
    "replication_pad2d.default", "replication_pad3d.default", "resize_.default", "round.default",
    "rsqrt.default", "scalar_tensor.default", "scatter.src", "scatter.value", "scatter_add.default",
    "scatter_reduce.two", "select.int", "select_scatter.default", "sigmoid.default", "sign.default",
    "sin.default", "sinh.default", "slice.Tensor", "slice_scatter.default", "sort.default",
    "split_with_sizes.default", "sqrt.default", "squeeze.dim", "squeeze.dims", "sub.Scalar", "sub.Tensor",
    "sum.dim_IntList", "sym_is_contiguous.default", "sym_numel.default", "sym_size.int",
    "sym_storage_offset.default", "sym_stride.int", "tan.default", "tanh.default", "topk.default",
    "trunc.default", "unsqueeze.default", "upsample_bilinear2d.vec", "upsample_nearest2d.vec",
    "var.correction", "var.dim", "view.default", "where.self",
});

/// The operators whose result aliases their input, without overloads.
constexpr auto kAtenViews = std::to_array<std::string_view>({
    "adjoint", "alias", "as_strided", "broadcast_to", "ccol_indices", "chunk", "coalesce", "col_indices",
    "conj", "contiguous", "crow_indices", "detach", "diagonal", "dsplit", "expand", "expand_as", "flatten",
    "hsplit", "imag", "indices", "lift_fresh", "linalg_diagonal", "mH", "mT", "matrix_H", "moveaxis",
    "movedim", "narrow", "numpy_T", "permute", "pin_memory", "positive", "ravel", "real", "reshape",
    "reshape_as", "resolve_conj", "resolve_neg", "row_indices", "select", "slice", "slice_inverse", "split",
    "split_with_sizes", "squeeze", "swapaxes", "swapdims", "t", "tensor_split", "to", "transpose", "unbind",
    "unflatten", "unfold", "unsqueeze", "values", "view", "view_as", "view_as_complex", "view_as_real",
    "vsplit",
});
// clang-format on

static_assert(std::ranges::is_sorted(kCoreAtenOps) && std::ranges::is_sorted(kAtenViews));

/// `add` for `aten.add.Tensor`. Empty for an operator that is not ATen's.
std::string_view atenName(std::string_view op) {
    const std::string_view name =
        op.starts_with(kAtenPrefix) ? op.substr(kAtenPrefix.size()) : std::string_view();
    return name.substr(0, name.find('.'));
}

}  // namespace

bool isPreservedOp(std::string_view op) {
    constexpr std::string_view kCopy = "_copy";
    const std::string_view name = atenName(op);
    // Checks on sizes compute nothing, and lowering removes them.
    if (name.empty() || name.starts_with("_assert") || name.starts_with("sym_")) {
        return false;
    }
    const bool copyOfView =
        name.ends_with(kCopy) &&
        std::ranges::binary_search(kAtenViews, name.substr(0, name.size() - kCopy.size()));
    return !copyOfView && !std::ranges::binary_search(kCoreAtenOps, op.substr(kAtenPrefix.size()));
}

bool isViewOp(std::string_view op) {
    return std::ranges::binary_search(kAtenViews, atenName(op));
}

bool mutatesInput(std::string_view op) {
    const std::string_view name = atenName(op);
    return name.ends_with('_') && !name.ends_with("__");
}

}  // namespace etscope
