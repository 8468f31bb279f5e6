// The order of a comparison's rows.
#pragma once

#include <array>
#include <string_view>

#include "model/reports/table/table.h"

namespace etscope {

/// What comes first: the largest increase, the largest decrease, or the largest change either way.
enum class DifferenceOrder { Increase, Decrease, Change };

constexpr auto namesOf(DifferenceOrder /*unused*/) {
    return std::to_array<std::string_view>({"increase", "decrease", "change"});
}

/// Equal rows keep their order.
void sortDifferences(Table& table, std::string_view column, DifferenceOrder order);

/// Puts the row of each module after its parent's, and keeps the order of siblings.
void arrangeAsTree(Table& table);

}  // namespace etscope
