#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace etscope {

/// Unknown ones come last, and equal ones keep their order. `numberOf` is asked once for each row.
/// With `kept`, only that many stay.
template <typename Item, typename NumberOf>
void sortLargestFirst(std::vector<Item>& rows, const NumberOf& numberOf,
                      std::optional<std::size_t> kept = {}) {
    // Keys are sorted apart from the rows, which may be large to move.
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(rows.size());
    for (const Item& row : rows) {
        const std::optional<double> number = numberOf(row);
        const bool known = number && !std::isnan(*number);
        order.emplace_back(known ? -*number : std::numeric_limits<double>::infinity(), order.size());
    }
    if (kept && *kept < order.size()) {
        std::nth_element(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(*kept), order.end());
        order.resize(*kept);
    }
    std::sort(order.begin(), order.end());
    std::vector<Item> sorted;
    sorted.reserve(order.size());
    for (const auto& [key, position] : order) {
        sorted.push_back(std::move(rows[position]));
    }
    rows = std::move(sorted);
}

}  // namespace etscope
