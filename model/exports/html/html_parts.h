// Pieces of the HTML report. Each escapes the text that it is given.
#pragma once

#include <string>
#include <string_view>

#include "model/reports/table/table.h"

namespace etscope {

/// Escaped, and cut to `limit` characters, so that no name makes the page large.
std::string htmlText(std::string_view text, std::size_t limit = 200);

/// A block that keeps its lines.
std::string htmlCode(std::string_view code);

/// The first `maxRows` rows under a heading, without the columns that are details, empty or in `hidden`.
/// Nothing for a table without rows.
std::string htmlTable(std::string_view heading, Table table, std::size_t maxRows,
                      std::initializer_list<std::string_view> hidden = {});

/// All that precedes the page's content, and all that follows it.
std::string htmlOpening(std::string_view title);
std::string_view htmlClosing();

}  // namespace etscope
