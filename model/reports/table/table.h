// What every report returns, and every writer and table view takes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/base/time_scale.h"
#include "model/queries/subject.h"

namespace etscope {

enum class ColumnKind {
    Text,
    Integer,
    Real,
    /// Cells are FractionalTicks, and the name gets the unit as a suffix.
    Time,
    /// A fraction of a whole, drawn as a bar.
    Share,
    /// A signed fraction of a base.
    Change,
    ByteCount,
    /// An integer that people read rounded: `118 M`.
    LargeCount,
    Boolean,
};

struct Column {
    /// As scripts know it, without the unit: `per_run`.
    std::string name;
    ColumnKind kind = ColumnKind::Text;
    /// As people read it: `Per run`.
    std::string title;
    /// One sentence for a tooltip.
    std::string help;
    /// Too long or too technical for a screen unless asked for. Files always get it.
    bool detail = false;
    /// For a Real that three digits would not tell from 1: how many to show after the point.
    std::optional<int> decimals;
};

/// std::monostate means "not known".
using Cell = std::variant<std::monostate, std::string, std::int64_t, double, FractionalTicks, bool>;

/// A caveat on one cell.
struct Mark {
    enum class Kind { AtLeast, Inferred, Estimated, AtMost };

    std::size_t column = 0;
    Kind kind = Kind::Inferred;
    std::string reason;
    /// Words that people see in place of a figure that would mislead them. Files keep the figure.
    std::string instead;
};

struct Row {
    std::vector<Cell> cells;
    /// What choosing the row selects.
    Subject subject;
    std::vector<Mark> marks;
    /// In a tree, rows come in pre-order and this is their level.
    int depth = 0;
};

struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    TimeScale scale;

    /// The column's name in files: `per_run_ms`.
    std::string header(std::size_t column) const;
    /// By Column::name.
    std::optional<std::size_t> findColumn(std::string_view name) const;
    /// The same for a column that must be there. Throws std::out_of_range.
    std::size_t columnIndex(std::string_view name) const;
    const Cell& cell(const Row& row, std::string_view name) const { return row.cells[columnIndex(name)]; }
    bool hasMark(Mark::Kind kind) const;

    /// Sorts by a column, largest first and unknown last, keeping the order of equal rows.
    void sortDescending(std::string_view name);
};

/// Makes a cell from text, a number, an id, ticks or a named enum, or from an optional of one.
inline Cell toCell(std::string_view text) {
    return std::string(text);
}
inline Cell toCell(double value) {
    return value;
}
inline Cell toCell(FractionalTicks ticks) {
    return ticks;
}
inline Cell toCell(Ticks ticks) {
    return fractional(ticks);
}
inline Cell toCell(std::nullopt_t /*unused*/) {
    return {};
}
template <std::integral Integer>
Cell toCell(Integer value) {
    return std::conditional_t<std::same_as<Integer, bool>, bool, std::int64_t>(value);
}
template <typename Tag>
Cell toCell(Id<Tag> id) {
    return toCell(id.value());
}
Cell toCell(NamedEnum auto value) {
    return toCell(nameOf(value));
}
template <typename Value>
Cell toCell(const std::optional<Value>& value) {
    return value ? toCell(*value) : Cell{};
}

template <typename... Values>
void appendCells(std::vector<Cell>& row, const Values&... values) {
    (row.push_back(toCell(values)), ...);
}

template <typename... Values>
std::vector<Cell> cells(const Values&... values) {
    std::vector<Cell> row;
    row.reserve(sizeof...(values));
    appendCells(row, values...);
    return row;
}

/// A number, a boolean or raw ticks as a double.
std::optional<double> numberIn(const Cell& cell);

}  // namespace etscope
