// Moves the store's rows from one database to another, and nothing else: no view, trigger or expression.
#pragma once

#include <cstdint>

#include "model/base/progress.h"
#include "model/store/database.h"

namespace etscope {

/// Throws FormatError unless everything named `et_` is a plain table, of which reading computes nothing, or
/// has the name of one of the store's views.
void requirePlainTables(const Database& database);

/// A database with the same store tables, empty and without constraints.
Database tablesLike(const Database& from);

/// Fills the empty store tables of `to`. Throws FormatError when those of `from` differ in name or column,
/// hold a value of the wrong type, or yield more than `mostBytes`, as pages that are linked twice would.
void copyStoreTables(const Database& from, Database& to, std::uint64_t mostBytes, const Progress& progress);

}  // namespace etscope
