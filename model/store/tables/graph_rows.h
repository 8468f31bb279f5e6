// The tables that hold a record: its graphs, and the handles that tie them to instructions.
#pragma once

#include "model/records/graph/quantization.h"
#include "model/store/ids.h"

namespace etscope {

constexpr std::string_view kHandleKey = "FOREIGN KEY(method_id, debug_handle) REFERENCES et_handle";

// clang-format off
#define ETSCOPE_HANDLE_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "The method.") \
    COLUMN(DebugHandle, handle, "debug_handle", "The handle, which several nodes may share.")
// clang-format on
struct HandleRow {
    ETSCOPE_COLUMNS(ETSCOPE_HANDLE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_handle",
        .row = "a debug handle of a method: the key that joins operators to nodes",
        .key = "method_id, debug_handle"};
};

// clang-format off
#define ETSCOPE_INSTRUCTION_HANDLE_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "The method.") \
    COLUMN(InstructionId, instruction, "instruction", "The instruction.") \
    COLUMN(DebugHandle, handle, "debug_handle", "The handle.")
// clang-format on
struct InstructionHandleRow {
    ETSCOPE_COLUMNS(ETSCOPE_INSTRUCTION_HANDLE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_instruction_handle",
        .row = "a debug handle that the ETRecord lists for an instruction, in that order",
        .constraint = kHandleKey};
};

// clang-format off
#define ETSCOPE_DELEGATE_MAP_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "The method.") \
    COLUMN(InstructionId, instruction, "instruction", "The delegate call.") \
    COLUMN(std::string, delegateId, "delegate_id", "The backend's id for the event.") \
    COLUMN(DebugHandle, handle, "debug_handle", "The handle.")
// clang-format on
struct DelegateMapRow {
    ETSCOPE_COLUMNS(ETSCOPE_DELEGATE_MAP_ROW)
    static constexpr TableInfo kTable{.name = "et_delegate_map",
                                      .row = "a debug handle that the ETRecord lists for a backend's event",
                                      .constraint = kHandleKey};
};

// clang-format off
#define ETSCOPE_STACK_ROW(COLUMN) \
    COLUMN(StackId, id, "stack_id", "Its number, from 0.") \
    COLUMN(std::string, source, "source", \
           "The frame that reports give, as `file:line`. Empty when there is none.")
// clang-format on
struct StackRow {
    ETSCOPE_COLUMNS(ETSCOPE_STACK_ROW)
    static constexpr TableInfo kTable{.name = "et_stack", .row = "a stack trace", .key = "stack_id"};
};

// clang-format off
#define ETSCOPE_STACK_FRAME_ROW(COLUMN) \
    COLUMN(StackId, stack, "stack_id", "The stack trace.") \
    COLUMN(int, depth, "depth", "0 for the outermost frame.") \
    COLUMN(StackFrame, frame, "", "")
// clang-format on
struct StackFrameRow {
    ETSCOPE_COLUMNS(ETSCOPE_STACK_FRAME_ROW)
    static constexpr TableInfo kTable{
        .name = "et_stack_frame", .row = "a frame of a stack trace", .key = "stack_id, depth"};
};

// clang-format off
#define ETSCOPE_GRAPH_ROW(COLUMN) \
    COLUMN(GraphId, id, "graph_id", "Its number.") \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(GraphStage, stage, "stage", \
           "Whether it was saved before the transform passes, or after them, as the partitioner saw " \
           "it.") \
    COLUMN(bool, holdsHandles, "holds_handles", \
           "Whether the method's debug handles refer to this graph's nodes. It is true of one graph of " \
           "each method.") \
    COLUMN(bool, typed, "typed", \
           "False if it was first saved in format version 1, which kept no values or arguments.")
// clang-format on
struct GraphRow {
    ETSCOPE_COLUMNS(ETSCOPE_GRAPH_ROW)
    static constexpr TableInfo kTable{.name = "et_graph", .row = "a graph of a method", .key = "graph_id"};
};

// clang-format off
#define ETSCOPE_NODE_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(NodeId, id, "node_id", "Its place in topological order, from 0.") \
    COLUMN(std::optional<DebugHandle>, handle, "debug_handle", "Its debug handle.") \
    COLUMN(std::string, name, "name", "Its name in the ETRecord.") \
    COLUMN(std::string, op, "op", "Its operator: `aten.linear.default`.") \
    COLUMN(std::string, originalOp, "original_op", \
           "The operator that it was decomposed from. Empty when not recorded.") \
    COLUMN(std::optional<ModuleId>, module, "module_id", "The innermost module that called it.") \
    COLUMN(std::optional<StackId>, stack, "stack_id", "Its stack trace.") \
    COLUMN(std::optional<ArgumentListId>, arguments, "argument_list_id", "Its arguments, in `et_argument`.")
// clang-format on
struct NodeRow {
    ETSCOPE_COLUMNS(ETSCOPE_NODE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_graph_node", .row = "a call of an operator in a graph", .key = "graph_id, node_id"};
};

// clang-format off
#define ETSCOPE_ARGUMENT_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(ArgumentListId, list, "argument_list_id", "The list of arguments that it is in.") \
    COLUMN(Argument, argument, "", "")
// clang-format on
struct ArgumentRow {
    ETSCOPE_COLUMNS(ETSCOPE_ARGUMENT_ROW)
    static constexpr TableInfo kTable{.name = "et_argument",
                                      .row =
                                          "an argument, or one item of a list argument; nodes that differ "
                                          "only in their tensors share these rows",
                                      .key = "graph_id, argument_list_id, position, item"};
};

// clang-format off
#define ETSCOPE_OPERAND_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(NodeId, node, "node_id", "The node.") \
    COLUMN(int, position, "position", "The argument, as in `et_argument`.") \
    COLUMN(int, item, "item", "Its item, as in `et_argument`.") \
    COLUMN(GraphValueId, value, "value_id", "The value that is passed.")
// clang-format on
struct OperandRow {
    ETSCOPE_COLUMNS(ETSCOPE_OPERAND_ROW)
    static constexpr TableInfo kTable{.name = "et_operand",
                                      .row = "an edge from a value to an argument of a node",
                                      .key = "graph_id, node_id, position, item"};
};

// clang-format off
#define ETSCOPE_RESULT_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(NodeId, node, "node_id", "The node.") \
    COLUMN(int, position, "position", "Its place among the node's results, from 0.") \
    COLUMN(GraphValueId, value, "value_id", "The value.")
// clang-format on
struct ResultRow {
    ETSCOPE_COLUMNS(ETSCOPE_RESULT_ROW)
    static constexpr TableInfo kTable{
        .name = "et_result", .row = "a tensor that a node returns", .key = "graph_id, node_id, position"};
};

// clang-format off
#define ETSCOPE_VALUE_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(GraphValueId, id, "value_id", "Its number within the graph.") \
    COLUMN(TypeId, type, "type_id", "Its element type, sizes and layout.") \
    COLUMN(ValueOrigin, origin, "", "")
// clang-format on
struct ValueRow {
    ETSCOPE_COLUMNS(ETSCOPE_VALUE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_value", .row = "a tensor that flows through a graph", .key = "graph_id, value_id"};
};

// clang-format off
#define ETSCOPE_QUANTIZATION_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(GraphValueId, value, "value_id", "The value.") \
    COLUMN(Quantization, parameters, "", "")
// clang-format on
struct QuantizationRow {
    ETSCOPE_COLUMNS(ETSCOPE_QUANTIZATION_ROW)
    static constexpr TableInfo kTable{
        .name = "et_quantization", .row = "a quantised value", .key = "graph_id, value_id"};
};

// clang-format off
#define ETSCOPE_TYPE_ROW(COLUMN) \
    COLUMN(TypeId, id, "type_id", "Its number.") \
    COLUMN(std::string, dtype, "dtype", \
           "The type of its elements, as PyTorch spells it. Empty when unknown.") \
    COLUMN(int, rank, "rank", "How many dimensions it has.") \
    COLUMN(std::string, display, "display", "For display: `1x≤48x64 float32`.")
// clang-format on
struct TypeRow {
    ETSCOPE_COLUMNS(ETSCOPE_TYPE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_type", .row = "a distinct type of tensor", .key = "type_id"};
};

// clang-format off
#define ETSCOPE_DIMENSION_ROW(COLUMN) \
    COLUMN(TypeId, type, "type_id", "The type.") \
    COLUMN(int, dimension, "dimension", "Its position in the shape, from 0.") \
    COLUMN(std::optional<std::int64_t>, size, "size", \
           "Its size or its upper bound. Empty when neither is known.") \
    COLUMN(bool, dynamic, "dynamic", "Whether it varies between runs, so that `size` is an upper bound.") \
    COLUMN(std::optional<int>, memoryOrder, "memory_order", \
           "Its place in the dim order: 0 is outermost in memory.")
// clang-format on
struct DimensionRow {
    ETSCOPE_COLUMNS(ETSCOPE_DIMENSION_ROW)
    static constexpr TableInfo kTable{
        .name = "et_dimension", .row = "a dimension of a type", .key = "type_id, dimension"};
};

// clang-format off
#define ETSCOPE_UNTYPED_NODE_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(NodeId, node, "node_id", "The node.") \
    COLUMN(std::string, inputs, "inputs", "For display, one tensor on each line.") \
    COLUMN(std::string, outputs, "outputs", "The same for its results.")
// clang-format on
struct UntypedNodeRow {
    ETSCOPE_COLUMNS(ETSCOPE_UNTYPED_NODE_ROW)
    static constexpr TableInfo kTable{.name = "et_untyped_node",
                                      .row = "what format version 1 kept of the tensors of a node",
                                      .key = "graph_id, node_id"};
};

// clang-format off
#define ETSCOPE_UNTYPED_EDGE_ROW(COLUMN) \
    COLUMN(GraphId, graph, "graph_id", "Its graph.") \
    COLUMN(NodeId, consumer, "consumer_id", "The node that takes a tensor.") \
    COLUMN(NodeId, producer, "producer_id", "The node that computes it.")
// clang-format on
struct UntypedEdgeRow {
    ETSCOPE_COLUMNS(ETSCOPE_UNTYPED_EDGE_ROW)
    static constexpr TableInfo kTable{.name = "et_untyped_edge",
                                      .row = "what format version 1 kept of an edge",
                                      .key = "graph_id, consumer_id, producer_id"};
};

}  // namespace etscope
