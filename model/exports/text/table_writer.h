#pragma once

#include <array>
#include <ostream>

#include "model/base/enum_names.h"
#include "model/reports/table/table.h"

namespace etscope {

enum class TableFormat { Table, Csv, Tsv, Json, Markdown, TypedJson };

constexpr auto namesOf(TableFormat /*unused*/) {
    return std::to_array<std::string_view>({"table", "csv", "tsv", "json", "markdown", "typed-json"});
}

/// CSV, TSV and JSON carry twelve significant digits, whatever the locale. Typed JSON also names each
/// column's type, and keeps infinities. `table` and Markdown are for reading: they round and show marks, and
/// `table` leaves out detail columns.
void writeTable(const Table& table, TableFormat format, std::ostream& out);

}  // namespace etscope
