#pragma once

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

    bool operator==(const Extent&) const = default;
};

using Shape = std::vector<Extent>;

struct TensorType {
    /// As PyTorch spells it: `float32`. Empty when unknown.
    std::string dtype;
    Shape shape;

    bool operator==(const TensorType&) const = default;
};

bool isStatic(const Shape& shape);

/// `1x≤48x64`, with `?` for an unknown extent, or `scalar`.
std::string formatShape(const Shape& shape);
/// The shapes of the inputs, then of the outputs, separated by spaces.
std::string formatShapes(std::span<const TensorType> inputs, std::span<const TensorType> outputs);

}  // namespace etscope
