#pragma once

#include <span>
#include <vector>

namespace etscope {

struct ColumnNeed {
    /// Equal for a column that must not be cut, as one of numbers.
    int least = 0;
    int wanted = 0;
    bool dispensable = false;
};

/// Gives each column what it wants if all fit. Otherwise the widest give way first, down to their least.
/// If that is not enough, dispensable ones get no width, starting from the last, and then the first
/// column shrinks further, down to a third of the room.
std::vector<int> fitColumns(std::span<const ColumnNeed> columns, int available);

}  // namespace etscope
