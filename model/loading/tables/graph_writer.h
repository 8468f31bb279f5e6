#pragma once

#include "model/base/progress.h"
#include "model/loading/labels/catalog_builder.h"
#include "model/records/export_record.h"
#include "model/store/database.h"

namespace etscope {

/// A method's graph with the catalog's ids for it, so that it can be stored while the catalog still grows.
struct CataloguedGraph {
    MethodId method;
    const RecordedMethod* record = nullptr;
    IdVector<ModuleStackId, ModuleId> modules;
    IdVector<StackTraceId, std::optional<StackId>> stacks;
};

CataloguedGraph catalogue(CatalogBuilder& builder, MethodId method, const RecordedMethod& record);

/// Stores a method's handles, edges and delegate maps, which need nothing of the catalog.
void writeLinks(Database& database, MethodId method, const RecordedMethod& record, const Progress& progress);
void writeNodes(Database& database, const CataloguedGraph& catalogued, const Progress& progress);

/// Stores the stack traces that nodes and operators refer to, so it comes after them.
void writeStacks(Database& database, const CatalogBuilder& builder);

}  // namespace etscope
