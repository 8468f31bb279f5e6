#pragma once

#include "model/reports/table/table.h"

namespace etscope {

/// Moves to the front the `count` rows whose value in `column` lies furthest from 0. They keep their order,
/// and of equal rows the earlier is taken.
void moveLargestFirst(Table& table, std::string_view column, std::size_t count);

}  // namespace etscope
