// The kinds of operator that XNNPACK's events, its blobs and a record's nodes have in common.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace etscope {

enum class XnnOp : std::uint8_t {
    // Elementwise, with two inputs.
    Add,
    Divide,
    Maximum,
    Minimum,
    Multiply,
    PRelu,
    Subtract,
    // Elementwise, with one.
    Abs,
    Ceiling,
    Clamp,
    Convert,
    Cosine,
    Elu,
    Exp,
    Floor,
    Gelu,
    Hardswish,
    LeakyRelu,
    Log,
    Negate,
    Rsqrt,
    Sigmoid,
    Sine,
    Square,
    SquareRoot,
    Tanh,
    // The rest.
    ArgMaxPool,
    Attention,
    AveragePool,
    BatchMatMul,
    Concatenate,
    Convolution,
    Copy,
    Deconvolution,
    FullyConnected,
    MaxPool,
    Mean,
    Pad,
    Reshape,
    Resize,
    Slice,
    Softmax,
    Transpose,
    // Only events are of these kinds.
    AnyBinary,
    AnyUnary,
    Pack,
    Unknown,
};

constexpr bool isBinary(XnnOp op) {
    return op <= XnnOp::Subtract;
}

constexpr bool isUnary(XnnOp op) {
    return op >= XnnOp::Abs && op <= XnnOp::Tanh;
}

class XnnOpSet {
public:
    constexpr XnnOpSet() = default;
    constexpr XnnOpSet(std::initializer_list<XnnOp> ops) {
        for (const XnnOp op : ops) {
            bits_ |= std::uint64_t{1} << static_cast<unsigned>(op);
        }
    }

    constexpr bool contains(XnnOp op) const { return ((bits_ >> static_cast<unsigned>(op)) & 1U) != 0; }
    constexpr bool overlaps(XnnOpSet other) const { return (bits_ & other.bits_) != 0; }
    constexpr void add(XnnOpSet other) { bits_ |= other.bits_; }

private:
    std::uint64_t bits_ = 0;
};

/// What the backend adds to move between layouts and types.
constexpr XnnOpSet kXnnGlue{XnnOp::Convert, XnnOp::Copy, XnnOp::Reshape, XnnOp::Transpose};
/// What takes a following clamp into itself, in every version of the library.
constexpr XnnOpSet kXnnClamping{XnnOp::AveragePool, XnnOp::Convolution, XnnOp::Deconvolution,
                                XnnOp::FullyConnected, XnnOp::MaxPool};

/// The kind of an event such as `Convolution (NHWC, F32) IGEMM`.
XnnOp xnnOpOfEvent(std::string_view type);

/// What a record's node, such as `aten.add.Tensor`, is lowered to.
XnnOp xnnOpOfNode(std::string_view op);

/// A float16 SiLU stays one node in the record, and becomes a sigmoid and a product in the blob.
bool isWholeSilu(std::string_view op);

}  // namespace etscope
