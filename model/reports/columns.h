// Columns that several reports have, so that they are named and explained alike.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/reports/table/table.h"
#include "model/store/catalog.h"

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

/// For a module's time that includes operators whose module was inferred.
Mark inferenceMark(std::size_t column);
/// For a time that the backend estimated.
Mark estimateMark(std::size_t column);
/// Marks an inferred `module`, which the table must have, and every time if the operator's is estimated.
std::vector<Mark> operatorMarks(const OperatorInfo& op, const Table& table);

}  // namespace etscope::column
