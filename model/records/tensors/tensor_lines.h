// An operator's tensors as the store keeps them, one on each line: `1x≤48x64 float32`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/tensors/tensor_type.h"

namespace etscope {

std::string tensorLines(std::span<const TensorType> tensors);
/// The inverse. What is no size becomes an unknown extent.
std::vector<TensorType> tensorsInLines(std::string_view lines);

}  // namespace etscope
