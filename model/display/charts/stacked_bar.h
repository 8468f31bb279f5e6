#pragma once

#include <span>
#include <vector>

namespace etscope {

/// Divides `width` columns from `left` among values that are not negative: where each begins, and where
/// the last ends. Rounding errors do not add up. A bar that is not nothing has at least one column.
std::vector<int> stackEdges(std::span<const double> values, int left, int width);

}  // namespace etscope
