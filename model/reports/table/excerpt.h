#pragma once

#include <span>

#include "model/reports/table/table.h"

namespace etscope {

/// These columns in this order, as a flat list with no detail columns.
Table excerpt(const Table& table, std::span<const int> columns);

}  // namespace etscope
