#pragma once

#include <vector>

#include "model/base/progress.h"
#include "model/loading/labels/catalog_builder.h"
#include "model/records/export_record.h"
#include "model/store/database.h"

namespace etscope {

/// A graph with the catalog's ids for it, so that it can be stored while the catalog still grows.
struct CataloguedGraph {
    GraphId id;
    MethodId method;
    const Graph* graph = nullptr;
    bool holdsHandles = false;
    IdVector<ModuleStackId, std::optional<ModuleId>> modules;
    IdVector<StackTraceId, std::optional<StackId>> stacks;
};

/// The graphs of a method, numbered from `first`. The method's modules must be in the catalog already.
std::vector<CataloguedGraph> catalogueGraphs(CatalogBuilder& builder, MethodId method,
                                             const RecordedMethod& record, GraphId first);

/// Stores a method's handles, and what the record maps to them.
void writeHandles(Database& database, MethodId method, const RecordedMethod& record);
void writeGraphs(Database& database, const std::vector<CataloguedGraph>& graphs, const Progress& progress);

/// Stores the stack traces that nodes and operators refer to, so it comes after them.
void writeStacks(Database& database, const CatalogBuilder& builder);

}  // namespace etscope
