// A table as Python's libraries write it.
#pragma once

#include <ostream>

#include "model/reports/table/table.h"

namespace etscope {

/// As pandas' to_csv with tabs: every Real has a point or an exponent, and all of its digits.
void writePandasTsv(Table table, std::ostream& out);

/// As tabulate's fancy_grid: boxed, with six digits and decimal points in line.
void writeFancyGrid(const Table& table, std::ostream& out);

}  // namespace etscope
