#include "model/reports/table/largest_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etscope {

void moveLargestFirst(Table& table, std::string_view column, std::size_t count) {
    const std::size_t index = table.columnIndex(column);
    std::vector<std::size_t> order(table.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) {
        return std::abs(numberIn(table.rows[row].cells[index]).value_or(0));
    });
    std::sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size())));
    std::vector<Row> rows;
    rows.reserve(order.size());
    for (const std::size_t row : order) {
        rows.push_back(std::move(table.rows[row]));
    }
    table.rows = std::move(rows);
}

}  // namespace etscope
