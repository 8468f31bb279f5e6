#pragma once

#include <string_view>

#include "model/reports/table/table.h"

namespace etscope {

/// A row's text in the column of this name. Empty where there is no such column, or no text in it.
inline std::string_view textNamed(const Table& table, const Row& row, std::string_view name) {
    const auto column = table.findColumn(name);
    const auto* text = column ? std::get_if<std::string>(&row.cells[*column]) : nullptr;
    return text != nullptr ? std::string_view(*text) : std::string_view();
}

}  // namespace etscope
