// The two formats that are for reading. A time column keeps one unit, named in its header.
#pragma once

#include <ostream>

#include "model/reports/table/table.h"

namespace etscope {

/// Text that Markdown shows as it is.
std::string markdownText(std::string_view text);
/// What the signs of the table's marks mean. Empty when it has none.
std::string markLegend(const Table& table);
Table withoutDetails(Table table);

/// Columns padded with spaces, for a terminal. Detail columns are left out.
void writeAligned(const Table& table, std::ostream& out);
void writeMarkdown(const Table& table, std::ostream& out);

}  // namespace etscope
