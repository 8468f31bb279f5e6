#include "parsers/backends/xnnpack/xnn_op.h"

#include <algorithm>
#include <array>
#include <span>

#include "parsers/backends/common/partition_index.h"

namespace etscope {
namespace {

struct XnnOpName {
    std::string_view name;
    XnnOp op;
};

/// As the library spells them, in the versions that ExecuTorch has shipped.
constexpr auto kXnnEventNames = std::to_array<XnnOpName>({
    {"Abs", XnnOp::Abs},
    {"Add", XnnOp::Add},
    {"ApproxGELU", XnnOp::Gelu},
    {"ArgMax Pooling", XnnOp::ArgMaxPool},
    {"Average Pooling", XnnOp::AveragePool},
    {"Batch Matrix Multiply", XnnOp::BatchMatMul},
    {"Binary Elementwise", XnnOp::AnyBinary},
    {"Ceiling", XnnOp::Ceiling},
    {"Clamp", XnnOp::Clamp},
    {"Constant Pad", XnnOp::Pad},
    {"Convert", XnnOp::Convert},
    {"Convolution", XnnOp::Convolution},
    {"Copy", XnnOp::Copy},
    {"Cosine", XnnOp::Cosine},
    {"Deconvolution", XnnOp::Deconvolution},
    {"Divide", XnnOp::Divide},
    {"Dynamic Fully Connected", XnnOp::FullyConnected},
    {"ELU", XnnOp::Elu},
    {"Exp", XnnOp::Exp},
    {"Floor", XnnOp::Floor},
    {"Fully Connected", XnnOp::FullyConnected},
    {"Fuse Dims", XnnOp::Reshape},
    {"GELU", XnnOp::Gelu},
    {"Global Average Pooling", XnnOp::Mean},
    {"HardSwish", XnnOp::Hardswish},
    {"Invalid Unary Op", XnnOp::AnyUnary},
    {"Leaky ReLU", XnnOp::LeakyRelu},
    {"LeakyReLU", XnnOp::LeakyRelu},
    {"Log", XnnOp::Log},
    {"Max Pooling", XnnOp::MaxPool},
    {"Maximum", XnnOp::Maximum},
    {"Mean", XnnOp::Mean},
    {"Mean Squared", XnnOp::Mean},
    {"Minimum", XnnOp::Minimum},
    {"Multiply", XnnOp::Multiply},
    {"Negate", XnnOp::Negate},
    {"PReLU", XnnOp::PRelu},
    {"Pack LH", XnnOp::Pack},
    {"Reciprocal Square Root", XnnOp::Rsqrt},
    {"Resize Bilinear", XnnOp::Resize},
    {"Scaled Dot-Product Attention", XnnOp::Attention},
    {"Sigmoid", XnnOp::Sigmoid},
    {"Sine", XnnOp::Sine},
    {"Slice", XnnOp::Slice},
    {"Softmax", XnnOp::Softmax},
    {"Split Dims", XnnOp::Reshape},
    {"Square", XnnOp::Square},
    {"Square Root", XnnOp::SquareRoot},
    {"Static Expand Dims", XnnOp::Reshape},
    {"Static Reshape", XnnOp::Reshape},
    {"Subtract", XnnOp::Subtract},
    {"TanH", XnnOp::Tanh},
    {"Tanh", XnnOp::Tanh},
    {"Transpose", XnnOp::Transpose},
    {"Unary Elementwise", XnnOp::AnyUnary},
});

constexpr auto kXnnNodeNames = std::to_array<XnnOpName>({
    {"_clone_dim_order", XnnOp::Copy},
    {"_softmax", XnnOp::Softmax},
    {"abs", XnnOp::Abs},
    {"add", XnnOp::Add},
    {"addmm", XnnOp::FullyConnected},
    {"avg_pool2d", XnnOp::AveragePool},
    {"bmm", XnnOp::BatchMatMul},
    {"cat", XnnOp::Concatenate},
    {"ceil", XnnOp::Ceiling},
    {"clamp", XnnOp::Clamp},
    {"clone", XnnOp::Copy},
    {"constant_pad_nd", XnnOp::Pad},
    {"convolution", XnnOp::Convolution},
    {"cos", XnnOp::Cosine},
    {"div", XnnOp::Divide},
    {"elu", XnnOp::Elu},
    {"exp", XnnOp::Exp},
    {"floor", XnnOp::Floor},
    {"gelu", XnnOp::Gelu},
    {"hardswish", XnnOp::Hardswish},
    {"hardtanh", XnnOp::Clamp},
    {"leaky_relu", XnnOp::LeakyRelu},
    {"linear", XnnOp::FullyConnected},
    {"log", XnnOp::Log},
    {"max", XnnOp::ArgMaxPool},
    {"max_pool2d", XnnOp::MaxPool},
    {"max_pool2d_with_indices", XnnOp::MaxPool},
    {"maximum", XnnOp::Maximum},
    {"mean", XnnOp::Mean},
    {"minimum", XnnOp::Minimum},
    {"mm", XnnOp::FullyConnected},
    {"mul", XnnOp::Multiply},
    {"neg", XnnOp::Negate},
    {"permute_copy", XnnOp::Transpose},
    {"pow", XnnOp::Square},
    {"prelu", XnnOp::PRelu},
    {"relu", XnnOp::Clamp},
    {"rsqrt", XnnOp::Rsqrt},
    {"scaled_dot_product_attention", XnnOp::Attention},
    {"sigmoid", XnnOp::Sigmoid},
    {"silu", XnnOp::Sigmoid},  // and a product; see isWholeSilu()
    {"sin", XnnOp::Sine},
    {"slice_copy", XnnOp::Slice},
    {"sqrt", XnnOp::SquareRoot},
    {"squeeze_copy", XnnOp::Reshape},
    {"sub", XnnOp::Subtract},
    {"t_copy", XnnOp::Transpose},
    {"tanh", XnnOp::Tanh},
    {"unsqueeze_copy", XnnOp::Reshape},
    {"upsample_bilinear2d", XnnOp::Resize},
    {"view_copy", XnnOp::Reshape},
});

XnnOp xnnOpNamed(std::span<const XnnOpName> names, std::string_view name) {
    const auto found = std::ranges::find(names, name, &XnnOpName::name);
    return found == names.end() ? XnnOp::Unknown : found->op;
}

}  // namespace

XnnOp xnnOpOfEvent(std::string_view type) {
    return xnnOpNamed(kXnnEventNames, type.substr(0, type.find(" (")));
}

XnnOp xnnOpOfNode(std::string_view op) {
    return xnnOpNamed(kXnnNodeNames, bareOpName(op));
}

bool isWholeSilu(std::string_view op) {
    return bareOpName(op) == "silu";
}

}  // namespace etscope
