// What an ETRecord holds: each method's graph, and the maps from its instructions to that graph.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/graph/graph.h"

namespace etscope {

/// A backend's event id (an integer in decimal) to the handles that the event covers.
using DelegateMap = std::map<std::string, std::vector<DebugHandle>, std::less<>>;

struct RecordedInstruction {
    bool isDelegate = false;
    /// A kernel's one handle, or a delegate's in the partition's order, duplicates kept.
    std::vector<DebugHandle> handles;
    std::string backend;
    DelegateMap delegateMap;
};

struct RecordedMethod {
    std::string name;
    /// The graph whose nodes the instructions' handles name. Empty when the record has only maps for it.
    Graph graph;
    /// The method at its other GraphStage, where the record has both.
    std::optional<Graph> otherStage;
    /// Jumps, moves, views, kernels without a handle and control-flow bodies have no entry.
    std::map<InstructionId, RecordedInstruction> instructions;
};

struct ExportRecord {
    std::vector<RecordedMethod> methods;
};

}  // namespace etscope
