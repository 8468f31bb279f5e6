#pragma once

#include <optional>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/json.h"
#include "parsers/record/text_map.h"

namespace etscope {

/// Adds the module stacks and stack traces of one JSON document to a graph, each distinct one once.
/// Repeats are told by the text as it stands in the file, so that they are not even unescaped.
class StackReader {
public:
    StackReader(Graph& graph, MemoryBudget& budget) : graph_(graph), budget_(budget) {}

    /// Absent when the text names no module.
    std::optional<ModuleStackId> moduleStack(json::Value text);
    /// Absent when the text has no frame.
    std::optional<StackTraceId> stackTrace(json::Value text);

private:
    std::optional<ModuleFrameId> moduleFrame(std::string_view entry);

    Graph& graph_;
    MemoryBudget& budget_;
    TextMap<std::optional<ModuleFrameId>> moduleFrames_;
    TextMap<std::optional<ModuleStackId>> moduleStacks_;
    TextMap<std::optional<StackTraceId>> stackTraces_;
};

}  // namespace etscope
