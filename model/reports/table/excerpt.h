#pragma once

#include <span>

#include "model/reports/table/table.h"

namespace etscope {

/// These rows and columns in this order, as a flat list with no detail columns.
Table excerpt(const Table& table, std::span<const std::size_t> rows, std::span<const int> columns);

}  // namespace etscope
