#include "model/reports/table/cell_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "model/base/text/format.h"

namespace etscope {
namespace {

std::string unmarkedText(const Cell& cell, const Column& column, const TimeScale& scale) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return column.name == "module"    ? moduleTitle(*text)
               : column.name == "backend" ? backendTitle(*text)
                                          : *text;
    }
    if (const auto* ticks = std::get_if<FractionalTicks>(&cell)) {
        return formatDuration(*ticks, scale);
    }
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? "yes" : "no";
    }
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return column.kind == ColumnKind::ByteCount    ? formatBytes(*integer)
               : column.kind == ColumnKind::LargeCount ? formatLargeCount(*integer)
                                                       : std::to_string(*integer);
    }
    const auto* real = std::get_if<double>(&cell);
    if (real == nullptr) {
        return {};
    }
    if (column.kind == ColumnKind::Share || column.kind == ColumnKind::Change) {
        return column.kind == ColumnKind::Share ? formatShare(*real) : formatChange(*real);
    }
    if (column.decimals) {
        return fmt::format("{:.{}f}", *real, *column.decimals);
    }
    const bool isWhole = *real == std::round(*real) && std::abs(*real) < 100;
    return isWhole ? fmt::format("{:.0f}", *real) : formatNumber(*real);
}

}  // namespace

std::string_view markSign(Mark::Kind kind) {
    return std::array{"≥", "~", "≈", "≤"}[static_cast<std::size_t>(kind)];
}

const std::string* wordsInstead(const Row& row, std::size_t column) {
    const auto mark = std::ranges::find_if(
        row.marks, [column](const Mark& other) { return other.column == column && !other.instead.empty(); });
    return mark == row.marks.end() ? nullptr : &mark->instead;
}

std::string displayText(const Table& table, const Row& row, std::size_t column) {
    if (const std::string* words = wordsInstead(row, column)) {
        return *words;
    }
    std::string signs;
    for (const Mark& mark : row.marks) {
        signs += mark.column == column ? markSign(mark.kind) : "";
    }
    return signs + unmarkedText(row.cells[column], table.columns[column], table.scale);
}

std::string briefText(const Table& table, const Row& row, std::size_t column) {
    if (const std::string* words = wordsInstead(row, column)) {
        return *words;
    }
    std::string_view sign;
    for (const Mark& mark : row.marks) {
        if (mark.column == column && (sign.empty() || sign == markSign(Mark::Kind::Inferred))) {
            sign = markSign(mark.kind);
        }
    }
    return std::string(sign) + unmarkedText(row.cells[column], table.columns[column], table.scale);
}

bool isInferred(const Row& row, std::size_t column) {
    return std::ranges::any_of(row.marks, [column](const Mark& mark) {
        return mark.column == column && mark.kind == Mark::Kind::Inferred;
    });
}

}  // namespace etscope
