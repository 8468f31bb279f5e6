// The data flow of a method that no record describes, as its program gives it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "model/base/columns.h"
#include "model/store/ids.h"

namespace etscope {

enum class ProgramNodeKind { Input, Output, Weight, State, Kernel, DelegateCall, InDelegate, Branch };

constexpr auto namesOf(ProgramNodeKind /*unused*/) {
    return std::to_array<std::string_view>(
        {"input", "output", "weight", "state", "kernel", "delegate_call", "in_delegate", "branch"});
}

// clang-format off
#define ETSCOPE_PROGRAM_NODE_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(NodeId, id, "node_id", "Its place in the order of the instructions, from 0.") \
    COLUMN(ProgramNodeKind, kind, "kind", \
           "What it is. A call whose blob can be read is listed as the operators inside it, and a " \
           "weight once for each use.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", "The instruction that runs it.") \
    COLUMN(std::optional<DebugHandle>, handle, "blob_handle", "The debug handle that a blob gives it.") \
    COLUMN(std::string, name, "name", "Its operator, or the name of a tensor.") \
    COLUMN(std::string, scope, "scope", \
           "The branches, loops and delegate call around it, outermost first, separated by slashes.") \
    COLUMN(std::string, result, "result", "For display, its first result: `1x3x64x64 float32`.") \
    COLUMN(std::int64_t, bytes, "bytes", "A weight's size at its first use, and otherwise 0.")
// clang-format on
struct ProgramNodeRow {
    ETSCOPE_COLUMNS(ETSCOPE_PROGRAM_NODE_ROW)
    static constexpr TableInfo kTable{.name = "et_program_node",
                                      .row = "a step in the data flow of a method that has no ETRecord",
                                      .key = "method_id, node_id"};
};

// clang-format off
#define ETSCOPE_PROGRAM_EDGE_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(NodeId, consumer, "consumer_id", "The step that takes a tensor.") \
    COLUMN(NodeId, producer, "producer_id", "An earlier step that may have written it.") \
    COLUMN(std::string, tensor, "tensor", "For display. Empty for the edge from a branch to one of its sides.")
// clang-format on
struct ProgramEdgeRow {
    ETSCOPE_COLUMNS(ETSCOPE_PROGRAM_EDGE_ROW)
    static constexpr TableInfo kTable{.name = "et_program_edge",
                                      .row = "an edge between two rows of `et_program_node`"};
};

}  // namespace etscope
