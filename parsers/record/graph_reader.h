#pragma once

#include <functional>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/json.h"

namespace etscope {

/// Told where in the JSON text each node, or the call of its delegate, begins. May throw to stop the reading.
using NodeListener = std::function<void(const char* position)>;

/// Appends the nodes of a graph's JSON to `method.graph`. In a graph that was saved after lowering, the
/// nodes of each delegate take the place of its call, and `method.instructions` restores the handles.
/// Throws FormatError or simdjson_error.
void appendGraph(json::Value program, RecordedMethod& method, MemoryBudget& budget,
                 const NodeListener& onNode);

}  // namespace etscope
