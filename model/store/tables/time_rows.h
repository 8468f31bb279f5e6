// The tables that, with those of catalog.h, hold what ran and when.
#pragma once

#include "model/base/bytes.h"
#include "model/base/time_scale.h"
#include "model/store/block.h"
#include "model/store/tables/graph_rows.h"

namespace etscope {

// clang-format off
#define ETSCOPE_TIME_SCALE_ROW(COLUMN) \
    COLUMN(TimeScale, scale, "", "")
// clang-format on
struct TimeScaleRow {
    ETSCOPE_COLUMNS(ETSCOPE_TIME_SCALE_ROW)
    static constexpr TableInfo kTable{.name = "et_time_scale",
                                      .row = "the unit of the timestamps; there is only one row"};
};

// clang-format off
#define ETSCOPE_BACKEND_ROW(COLUMN) \
    COLUMN(std::string, backend, "backend", "Its id.") \
    COLUMN(std::string, caveat, "caveat", "What its times mean, and what it cannot show.")
// clang-format on
struct BackendRow {
    ETSCOPE_COLUMNS(ETSCOPE_BACKEND_ROW)
    static constexpr TableInfo kTable{.name = "et_backend", .row = "a backend in use"};
};

// clang-format off
#define ETSCOPE_INSTRUCTION_ROW(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(InstructionId, id, "instruction", "Its position in the method.") \
    COLUMN(InstructionInfo, info, "", "")
// clang-format on
struct InstructionRow {
    ETSCOPE_COLUMNS(ETSCOPE_INSTRUCTION_ROW)
    static constexpr TableInfo kTable{.name = "et_instruction",
                                      .row = "a kernel or delegate call, whether or not it ran",
                                      .key = "method_id, instruction"};
};

// clang-format off
#define ETSCOPE_OPERATOR_HANDLE_ROW(COLUMN) \
    COLUMN(OperatorId, op, "operator_id", "The operator.") \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(DebugHandle, handle, "debug_handle", "The handle.")
// clang-format on
struct OperatorHandleRow {
    ETSCOPE_COLUMNS(ETSCOPE_OPERATOR_HANDLE_ROW)
    static constexpr TableInfo kTable{.name = "et_operator_handle",
                                      .row = "a debug handle that an operator runs",
                                      .key = "operator_id, debug_handle",
                                      .constraint = kHandleKey};
};

// clang-format off
#define ETSCOPE_OPERATOR_SHARER_ROW(COLUMN) \
    COLUMN(OperatorId, op, "operator_id", "The operator.") \
    COLUMN(ModuleId, module, "module_id", "The module.")
// clang-format on
struct OperatorSharerRow {
    ETSCOPE_COLUMNS(ETSCOPE_OPERATOR_SHARER_ROW)
    static constexpr TableInfo kTable{.name = "et_operator_sharer",
                                      .row =
                                          "one of several modules that share an operator, whose time is "
                                          "attributed to their common ancestor"};
};

// clang-format off
#define ETSCOPE_SIGNATURE_ROW(COLUMN) \
    COLUMN(SignatureId, signature, "signature_id", "A distinct list of inputs and results.") \
    COLUMN(bool, isResult, "is_result", "Whether the tensor is a result.") \
    COLUMN(int, position, "position", "Its place among the inputs or the results, from 0.") \
    COLUMN(std::string, dtype, "dtype", "Its type of element.") \
    COLUMN(std::optional<int>, dimension, "dimension", "From 0. A scalar has one row, without it.") \
    COLUMN(std::optional<std::int64_t>, size, "size", \
           "Its size or its upper bound. Empty when neither is known.") \
    COLUMN(bool, dynamic, "dynamic", "Whether it varies between runs, so that `size` is an upper bound.")
// clang-format on
struct SignatureRow {
    ETSCOPE_COLUMNS(ETSCOPE_SIGNATURE_ROW)
    static constexpr TableInfo kTable{.name = "et_signature",
                                      .row = "a dimension of a tensor that operators take or yield"};
};

// clang-format off
#define ETSCOPE_SITE_SEQUENCE_ROW(COLUMN) \
    COLUMN(PatternId, pattern, "pattern_id", "The pattern.") \
    COLUMN(MethodId, method, "method_id", "The method.") \
    COLUMN(Bytes, sites, "site_ids", "The site of each event, as little-endian integers of 4 bytes.")
// clang-format on
struct SiteSequenceRow {
    ETSCOPE_COLUMNS(ETSCOPE_SITE_SEQUENCE_ROW)
    static constexpr TableInfo kTable{
        .name = "et_plan", .row = "a sequence of events, interpreted as a run of one method that it matches"};
};

// clang-format off
#define ETSCOPE_BLOCK_ROW(COLUMN) \
    COLUMN(Block, matched, "", "") \
    COLUMN(std::optional<MethodId>, assignedMethod, "assigned_method_id", \
           "The user's choice, which overrides `method_id`.") \
    COLUMN(std::optional<std::string>, assignedLabel, "assigned_label", \
           "The user's choice, which overrides `label`.")
// clang-format on
struct BlockRow {
    ETSCOPE_COLUMNS(ETSCOPE_BLOCK_ROW)
    static constexpr TableInfo kTable{.name = "et_block", .row = "a load or a run", .key = "block"};
};

// clang-format off
#define ETSCOPE_BLOCK_EVENTS_ROW(COLUMN) \
    COLUMN(BlockId, block, "block", "The block.") \
    COLUMN(Ticks, origin, "origin", "The device clock's reading at the block's start.") \
    COLUMN(Bytes, durations, "durations", "Each event's length, as little-endian integers of 4 or 8 bytes.") \
    COLUMN(Bytes, offsets, "offsets", "Each event's start within the block, in the same form.")
// clang-format on
struct BlockEventsRow {
    ETSCOPE_COLUMNS(ETSCOPE_BLOCK_EVENTS_ROW)
    static constexpr TableInfo kTable{
        .name = "et_block_events", .row = "the times of a block's events", .key = "block"};
};

}  // namespace etscope
