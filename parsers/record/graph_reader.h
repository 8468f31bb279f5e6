#pragma once

#include <string>

#include "model/base/progress.h"
#include "model/records/export_record.h"
#include "parsers/memory_budget.h"

namespace etscope {

/// Appends the nodes of a graph's JSON to `method.graph`. In a graph that was saved after lowering, the
/// nodes of each delegate take the place of its call, and `method.instructions` restores the handles.
/// Throws FormatError or simdjson_error.
void appendGraph(std::string text, RecordedMethod& method, MemoryBudget& budget, const Progress& progress);

}  // namespace etscope
