// A method's graph as a record holds it: operator nodes, and the typed values that pass between them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/graph/argument.h"
#include "model/records/stack_frame.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

using ArgumentListId = Id<struct ArgumentListTag>;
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

enum class ValueRole { Computed, Input, Parameter, Buffer, Constant };

enum class GraphStage {
    /// As `to_edge` made it.
    Edge,
    /// After the transform passes: what the partitioner saw. A record has it only when there were passes.
    AfterTransform,
};

constexpr auto namesOf(ValueRole /*unused*/) {
    return std::to_array<std::string_view>({"computed", "input", "parameter", "buffer", "constant"});
}
constexpr auto namesOf(GraphStage /*unused*/) {
    return std::to_array<std::string_view>({"edge", "after_transform"});
}

// clang-format off
#define ETSCOPE_VALUE_ORIGIN(COLUMN) \
    COLUMN(ValueRole, role, "role", \
           "Where it comes from. Parameters, buffers and constants are the weights.") \
    COLUMN(std::string, weightName, "weight_name", "A weight's name in the model: `stem.conv.weight`.") \
    COLUMN(std::optional<NodeId>, producer, "producer_id", "The node that computes it.") \
    COLUMN(bool, isOutput, "is_output", "Whether the method returns it, or writes it back to a buffer.")
// clang-format on
struct ValueOrigin {
    ETSCOPE_COLUMNS(ETSCOPE_VALUE_ORIGIN)

    bool isWeight() const { return role != ValueRole::Computed && role != ValueRole::Input; }
};

/// A tensor that flows through the graph.
struct GraphValue : ValueOrigin {
    TensorType type;
    /// Empty when the record does not give it.
    DimOrder dimOrder;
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
    /// Its items of the kind Tensor are `inputs`, in the same order.
    std::optional<ArgumentListId> arguments;
};

struct Graph {
    /// In topological order; a control-flow body's nodes come just before the node that owns it.
    IdVector<NodeId, Node> nodes;
    IdVector<GraphValueId, GraphValue> values;
    IdVector<ModuleFrameId, ModuleFrame> moduleFrames;
    IdVector<ModuleStackId, ModuleStack> moduleStacks;
    IdVector<StackTraceId, StackTrace> stackTraces;
    IdVector<ArgumentListId, ArgumentList> argumentLists;
    GraphStage stage = GraphStage::Edge;

    const ArgumentList& argumentsOf(const Node& node) const;
    /// The tensor that the node was given under this name, or the first of a list of them.
    std::optional<GraphValueId> tensorNamed(const Node& node, std::string_view name) const;

    const std::string& innermostModule(ModuleStackId stack) const {
        return moduleFrames[moduleStacks[stack].back()].path;
    }
};

}  // namespace etscope
