#include "model/reports/table/table.h"

#include <algorithm>
#include <stdexcept>

#include "model/base/largest_first.h"

namespace etscope {

std::string Table::header(std::size_t column) const {
    const Column& named = columns[column];
    return named.kind == ColumnKind::Time ? named.name + "_" + std::string(nameOf(scale.displayUnit()))
                                          : named.name;
}

std::optional<std::size_t> Table::findColumn(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

std::size_t Table::columnIndex(std::string_view name) const {
    const std::optional<std::size_t> found = findColumn(name);
    if (!found) {
        throw std::out_of_range("no column named " + std::string(name));
    }
    return *found;
}

bool Table::hasMark(Mark::Kind kind) const {
    return std::ranges::any_of(
        rows, [kind](const Row& row) { return std::ranges::count(row.marks, kind, &Mark::kind) > 0; });
}

void Table::sortDescending(std::string_view name) {
    const std::size_t column = columnIndex(name);
    sortLargestFirst(rows, [column](const Row& row) { return numberIn(row.cells[column]); });
}

std::optional<double> numberIn(const Cell& cell) {
    if (const auto* ticks = std::get_if<FractionalTicks>(&cell)) {
        return ticks->count;
    }
    if (const auto* real = std::get_if<double>(&cell)) {
        return *real;
    }
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return static_cast<double>(*integer);
    }
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? 1 : 0;
    }
    return std::nullopt;
}

}  // namespace etscope
