#pragma once

#include <map>
#include <vector>

#include "model/base/progress.h"
#include "model/loading/labels/catalog_builder.h"
#include "model/records/export_record.h"
#include "model/store/database.h"
#include "model/store/tables/graph_rows.h"

namespace etscope {

struct NumberedGraph {
    GraphId id;
    MethodId method;
    const Graph* graph = nullptr;
    bool holdsHandles = false;
};

/// Appends the graphs of a method.
void numberGraphs(MethodId method, const RecordedMethod& record, std::vector<NumberedGraph>& graphs);

/// A graph with the catalog's ids for it, so that it can be stored while the catalog still grows.
struct CataloguedGraph : NumberedGraph {
    IdVector<ModuleStackId, std::optional<ModuleId>> modules;
    IdVector<StackTraceId, std::optional<StackId>> stacks;
};

/// The method's modules must be in the catalog already.
CataloguedGraph catalogue(CatalogBuilder& builder, const NumberedGraph& numbered);

// These two need nothing of the catalog.
void writeHandles(Database& database, MethodId method, const RecordedMethod& record);
void writeValuesAndArguments(Database& database, const std::vector<NumberedGraph>& graphs,
                             const Progress& progress);

/// Gives the rows of the graphs that hold handles.
std::map<MethodId, std::vector<NodeRow>> writeNodes(Database& database,
                                                    const std::vector<CataloguedGraph>& graphs,
                                                    const Progress& progress);

/// Stores the stack traces that nodes and operators refer to, so it comes after them.
void writeStacks(Database& database, const CatalogBuilder& builder);

}  // namespace etscope
