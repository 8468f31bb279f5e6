#pragma once

#include "model/analysis/labels/catalog_builder.h"
#include "model/records/export_record.h"
#include "model/store/database.h"

namespace etscope {

/// Stores a method's handles, nodes, edges and delegate maps.
void writeGraph(Database& database, CatalogBuilder& builder, MethodId method, const RecordedMethod& record);

/// Stores the stack traces that nodes and operators refer to, so it comes after them.
void writeStacks(Database& database, const CatalogBuilder& builder);

}  // namespace etscope
