#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace etscope {

/// The size of one dimension.
struct Extent {
    enum class Kind : std::uint8_t { Exact, AtMost, Unknown };

    std::int64_t size = 0;
    Kind kind = Kind::Exact;

    std::strong_ordering operator<=>(const Extent&) const = default;
};

using Shape = std::vector<Extent>;

struct TensorType {
    /// As PyTorch spells it: `float32`. Empty when unknown.
    std::string dtype;
    Shape shape;

    bool operator==(const TensorType&) const = default;
};

/// What an operator takes and yields.
struct OperatorTensors {
    std::vector<TensorType> inputs;
    std::vector<TensorType> outputs;

    bool operator==(const OperatorTensors&) const = default;
};

/// The dimensions in the order in which they lie in memory, outermost first: 0 2 3 1 is channels-last.
using DimOrder = std::vector<std::uint8_t>;

/// Dimensions of equal stride keep their order, as in ExecuTorch. Empty unless all strides are positive.
DimOrder dimOrderOf(std::span<const std::int64_t> strides);

bool isStatic(const Shape& shape);

/// `1x≤48x64`, with `?` for an unknown extent, or `scalar`.
std::string formatShape(const Shape& shape);
/// `1x3x64x64 float32`, or only the shape when the type is unknown.
std::string formatTensor(const TensorType& tensor);
/// The shapes of the inputs, then of the outputs, separated by spaces.
std::string formatShapes(std::span<const TensorType> inputs, std::span<const TensorType> outputs);

}  // namespace etscope
