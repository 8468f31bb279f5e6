#include "model/records/tensors/tensor_type.h"

#include <algorithm>
#include <numeric>

namespace etscope {

DimOrder dimOrderOf(std::span<const std::int64_t> strides) {
    if (std::ranges::any_of(strides, [](std::int64_t stride) { return stride <= 0; })) {
        return {};
    }
    DimOrder order(strides.size());
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    std::ranges::sort(order, {},
                      [&](std::uint8_t dimension) { return std::pair(-strides[dimension], dimension); });
    return order;
}

bool isStatic(const Shape& shape) {
    return std::ranges::all_of(shape, [](Extent extent) { return extent.kind == Extent::Kind::Exact; });
}

std::string formatShape(const Shape& shape) {
    std::string text;
    for (const Extent extent : shape) {
        if (!text.empty()) {
            text += 'x';
        }
        if (extent.kind == Extent::Kind::AtMost) {
            text += "≤";
        }
        text += extent.kind == Extent::Kind::Unknown ? "?" : std::to_string(extent.size);
    }
    return shape.empty() ? "scalar" : text;
}

std::string formatTensor(const TensorType& tensor) {
    return tensor.dtype.empty() ? formatShape(tensor.shape) : formatShape(tensor.shape) + ' ' + tensor.dtype;
}

std::string formatShapes(std::span<const TensorType> inputs, std::span<const TensorType> outputs) {
    std::string text;
    for (const auto side : {inputs, outputs}) {
        for (const TensorType& tensor : side) {
            text += text.empty() ? "" : " ";
            text += formatShape(tensor.shape);
        }
    }
    return text;
}

}  // namespace etscope
