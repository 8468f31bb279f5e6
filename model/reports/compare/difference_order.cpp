#include "model/reports/compare/difference_order.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "model/base/module_path.h"

namespace etscope {

void sortDifferences(Table& table, std::string_view column, DifferenceOrder order) {
    const std::size_t index = table.columnIndex(column);
    std::ranges::stable_sort(table.rows, std::greater(), [&](const Row& row) {
        const double difference = numberIn(row.cells[index]).value_or(0);
        return order == DifferenceOrder::Change     ? std::abs(difference)
               : order == DifferenceOrder::Decrease ? -difference
                                                    : difference;
    });
}

void arrangeAsTree(Table& table) {
    std::map<std::pair<std::string, std::string>, std::vector<Row*>> children;
    std::vector<Row*> open;
    // Backwards, so that the first of some siblings ends up on top of the stack.
    for (std::size_t i = table.rows.size(); i-- > 0;) {
        Row& row = table.rows[i];
        const std::string& path = *row.subject.module;
        (path.empty() ? open : children[{row.subject.method, std::string(parentPath(path))}]).push_back(&row);
    }
    std::vector<Row> rows;
    while (!open.empty()) {
        Row& row = *open.back();
        open.pop_back();
        for (Row* child : std::exchange(children[{row.subject.method, *row.subject.module}], {})) {
            child->depth = row.depth + 1;
            open.push_back(child);
        }
        rows.push_back(std::move(row));
    }
    table.rows = std::move(rows);
}

}  // namespace etscope
