// The two formats that are for reading. A time column keeps one unit, named in its header.
#pragma once

#include <ostream>

#include "model/table/table.h"

namespace etscope {

/// Columns padded with spaces, for a terminal. Detail columns are left out.
void writeAligned(const Table& table, std::ostream& out);
void writeMarkdown(const Table& table, std::ostream& out);

}  // namespace etscope
