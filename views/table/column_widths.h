#pragma once

#include <span>
#include <vector>

namespace etscope {

struct ColumnNeed {
    /// Equal for a column that must not be cut, as one of numbers.
    int least = 0;
    int wanted = 0;
};

/// Gives each column what it wants if all fit. Otherwise the widest give way first, down to their least.
std::vector<int> fitColumns(std::span<const ColumnNeed> needs, int available);

}  // namespace etscope
