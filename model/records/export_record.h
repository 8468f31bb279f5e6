// What an ETRecord holds: each method's graph, and the maps from its instructions to that graph.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/stack_frame.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

using GraphValueId = Id<struct GraphValueTag>;
using ModuleFrameId = Id<struct ModuleFrameTag>;
using ModuleStackId = Id<struct ModuleStackTag>;
using StackTraceId = Id<struct StackTraceTag>;

struct ModuleFrame {
    /// Dotted, as in `blocks.1.conv`. Empty for the root.
    std::string path;
    std::string className;
};

/// Outermost module first. Never empty.
using ModuleStack = std::vector<ModuleFrameId>;

/// A tensor that flows through the graph.
struct GraphValue {
    TensorType type;
    /// Absent for the graph's own inputs.
    std::optional<NodeId> producer;
    /// A parameter, a buffer or a lifted constant.
    bool weight = false;
};

struct Node {
    std::string name;
    /// `aten.linear.default`: the target without its dialect's prefix.
    std::string op;
    /// What it was decomposed from: `aten.linear.default`, or before release 1.0 only the function's name,
    /// `linear`. Empty when not recorded.
    std::string originalOp;
    std::optional<DebugHandle> handle;
    std::optional<ModuleStackId> moduleStack;
    std::optional<StackTraceId> stackTrace;
    /// Tensor arguments and results, in order, with lists flattened.
    std::vector<GraphValueId> inputs;
    std::vector<GraphValueId> outputs;
};

struct Graph {
    /// In topological order; a control-flow body's nodes come just before the node that owns it.
    IdVector<NodeId, Node> nodes;
    IdVector<GraphValueId, GraphValue> values;
    IdVector<ModuleFrameId, ModuleFrame> moduleFrames;
    IdVector<ModuleStackId, ModuleStack> moduleStacks;
    IdVector<StackTraceId, StackTrace> stackTraces;

    const std::string& innermostModule(ModuleStackId stack) const {
        return moduleFrames[moduleStacks[stack].back()].path;
    }
};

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
    /// Empty when the record has maps but no graph for this method.
    Graph graph;
    /// Jumps, moves, views, kernels without a handle and control-flow bodies have no entry.
    std::map<InstructionId, RecordedInstruction> instructions;
};

struct ExportRecord {
    std::vector<RecordedMethod> methods;
};

}  // namespace etscope
