#include "model/records/tensors/tensor_type.h"

#include <algorithm>

namespace etscope {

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
