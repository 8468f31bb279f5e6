// Columns that several reports have, so that they are named and explained alike.
#pragma once

#include <span>
#include <string>

#include "model/table/table.h"

namespace etscope::column {

Column method();
Column instruction();
Column delegateId();
Column op();
Column backend();
Column module();
Column callsPerRun();
Column perRun();
Column median();
Column share();
Column shapes();
Column source();
Column debugHandles();

/// The same column, hidden on screen until asked for.
Column detail(Column column);

/// The text of a `debug_handles` cell.
std::string handleList(std::span<const DebugHandle> handles);

}  // namespace etscope::column
