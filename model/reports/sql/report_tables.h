// Reports as SQL tables, in saved sessions and in queries alike.
#pragma once

#include <string>
#include <string_view>

#include "model/reports/table/table.h"
#include "model/store/database.h"
#include "model/store/scratch_schema.h"

namespace etscope {

/// `op_types` for `op-types`.
std::string sqlNameOf(std::string_view report);
/// `TEXT`, `INTEGER`, `REAL`, or `BOOLEAN` for integers that are 0 or 1.
std::string_view sqlTypeOf(ColumnKind kind);

/// Makes a table with the columns and units of the report's CSV. Unknown cells are NULL.
void storeReport(Database& database, std::string_view report, const Table& table);
void storeReport(const ScratchSchema& scratch, std::string_view report, const Table& table);

}  // namespace etscope
