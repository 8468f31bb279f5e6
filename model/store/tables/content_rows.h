// The tables of what the program holds and what the runs logged. They give a method's name, not its id,
// because they stay true of a program that is from another export than the dump.
#pragma once

#include "model/records/lifetimes.h"
#include "model/store/ids.h"

namespace etscope {

// clang-format off
#define ETSCOPE_ARENA_ROW(COLUMN) \
    COLUMN(ArenaId, id, "arena_id", "Its number among those of all methods.") \
    COLUMN(std::string, method, "method", "Its method.") \
    COLUMN(int, arena, "arena", "Its number in the method, from 1.") \
    COLUMN(std::int64_t, plannedBytes, "planned_bytes", "Its size.") \
    COLUMN(std::optional<std::string>, device, "device", \
           "Whose memory it is: `cpu`, or a device such as `cuda:0`. Format version 1 did not keep it.")
// clang-format on
struct ArenaRow {
    ETSCOPE_COLUMNS(ETSCOPE_ARENA_ROW)
    static constexpr TableInfo kTable{
        .name = "et_arena", .row = "an arena: a buffer of planned memory", .key = "arena_id"};
};

// clang-format off
#define ETSCOPE_LIFETIME_ROW(COLUMN) \
    COLUMN(ArenaId, arena, "arena_id", "The arena.") \
    COLUMN(Lifetime, tensor, "", "")
// clang-format on
struct LifetimeRow {
    ETSCOPE_COLUMNS(ETSCOPE_LIFETIME_ROW)
    static constexpr TableInfo kTable{.name = "et_lifetime", .row = "a tensor in an arena"};
};

// clang-format off
#define ETSCOPE_ALLOCATION_ROW(COLUMN) \
    COLUMN(BlockId, block, "block", "The block that logged it.") \
    COLUMN(std::string, allocator, "allocator", "The allocator's name.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size.")
// clang-format on
struct AllocationRow {
    ETSCOPE_COLUMNS(ETSCOPE_ALLOCATION_ROW)
    static constexpr TableInfo kTable{.name = "et_allocation",
                                      .row = "an allocation that was logged at run time"};
};

// clang-format off
#define ETSCOPE_FILE_PART(COLUMN) \
    COLUMN(std::string, name, "part", "What it holds.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size. The parts sum to the file's.")
// clang-format on
struct FilePart {
    ETSCOPE_COLUMNS(ETSCOPE_FILE_PART)
    static constexpr TableInfo kTable{.name = "et_size_part", .row = "a part of the program file"};
};

// clang-format off
#define ETSCOPE_SIZE_ITEM_ROW(COLUMN) \
    COLUMN(std::string, part, "part", "The part that it counts towards.") \
    COLUMN(std::string, name, "name", "Its name, if it has one.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size, without any bytes that it shares with an earlier item.") \
    COLUMN(std::string, method, "method", "The first method that uses it.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", "The first instruction that uses it.") \
    COLUMN(std::string, op, "op", "That instruction's kernel or backend.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements.") \
    COLUMN(std::string, shape, "shape", "Its shape, for display.") \
    COLUMN(std::optional<WeightId>, weight, "weight_id", "Its row in `et_weight`.")
// clang-format on
struct SizeItemRow {
    ETSCOPE_COLUMNS(ETSCOPE_SIZE_ITEM_ROW)
    static constexpr TableInfo kTable{.name = "et_size_item",
                                      .row = "a constant, blob or named data in the program"};
};

// clang-format off
#define ETSCOPE_EXTERNAL_WEIGHT_ROW(COLUMN) \
    COLUMN(std::string, name, "name", "Its name.") \
    COLUMN(std::optional<std::string>, file, "file", \
           "The file. Empty if the program needs it and no open file has it.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements.") \
    COLUMN(std::string, shape, "shape", "Its shape, for display.") \
    COLUMN(bool, shared, "shared", "Whether it has the same bytes as another row.") \
    COLUMN(std::optional<WeightId>, weight, "weight_id", "Its row in `et_weight`.")
// clang-format on
struct ExternalWeightRow {
    ETSCOPE_COLUMNS(ETSCOPE_EXTERNAL_WEIGHT_ROW)
    static constexpr TableInfo kTable{.name = "et_external_weight", .row = "a weight in a `.ptd` file"};
};

// clang-format off
#define ETSCOPE_CONSTANT_ROW(COLUMN) \
    COLUMN(std::string, method, "method", "Its name.") \
    COLUMN(std::string, value, "value", "What it returns, for display.")
// clang-format on
struct ConstantRow {
    ETSCOPE_COLUMNS(ETSCOPE_CONSTANT_ROW)
    static constexpr TableInfo kTable{.name = "et_constant", .row = "a constant method"};
};

// clang-format off
#define ETSCOPE_METHOD_VALUE_ROW(COLUMN) \
    COLUMN(std::string, method, "method", "Its method.") \
    COLUMN(std::string, direction, "direction", "`input` or `output`.") \
    COLUMN(int, position, "position", "Its position among the inputs or the outputs, from 0.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements.") \
    COLUMN(std::string, shape, "shape", "Its shape, for display.") \
    COLUMN(std::optional<std::int64_t>, bytes, "bytes", "A tensor's size.") \
    COLUMN(std::optional<bool>, planned, "planned", "Whether a tensor lies in an arena.") \
    COLUMN(std::optional<std::string>, dimOrder, "dim_order", \
           "A tensor's dimensions as they lie in memory, outermost first. Format version 1 did not " \
           "keep it.")
// clang-format on
struct MethodValueRow {
    ETSCOPE_COLUMNS(ETSCOPE_METHOD_VALUE_ROW)
    static constexpr TableInfo kTable{.name = "et_method_value", .row = "an input or output of a method"};
};

// clang-format off
#define ETSCOPE_NEEDED_OP_ROW(COLUMN) \
    COLUMN(std::string, method, "method", "The method that needs it.") \
    COLUMN(std::string, op, "op", "Its name.") \
    COLUMN(std::string, kind, "kind", "`kernel`, `primitive` or `backend`.") \
    COLUMN(int, instructions, "instructions", "How many instructions call it.") \
    COLUMN(std::string, dtypes, "dtypes", "The types of their tensors, separated by spaces.")
// clang-format on
struct NeededOpRow {
    ETSCOPE_COLUMNS(ETSCOPE_NEEDED_OP_ROW)
    static constexpr TableInfo kTable{.name = "et_needed_op",
                                      .row = "an operator or backend that the runtime must be built with"};
};

// clang-format off
#define ETSCOPE_LOGGED_TENSOR_ROW(COLUMN) \
    COLUMN(LoggedTensorId, id, "tensor_id", "Its position in file order, from 0.") \
    COLUMN(BlockId, block, "block", "The block that logged it.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", \
           "The instruction. Empty for an output of the method.") \
    COLUMN(std::string, delegateId, "delegate_id", "Set for a tensor from inside a delegate.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements.") \
    COLUMN(std::string, sizes, "sizes", "Its sizes, separated by spaces.") \
    COLUMN(std::string, strides, "strides", "Its strides in elements, separated by spaces.") \
    COLUMN(std::int64_t, offset, "offset", "Its offset in the debug buffer.") \
    COLUMN(std::optional<double>, min, "min", "The least finite value.") \
    COLUMN(std::optional<double>, max, "max", "The greatest finite value.") \
    COLUMN(std::optional<double>, mean, "mean", "The mean of the finite values.") \
    COLUMN(std::optional<std::int64_t>, nonFinite, "non_finite", \
           "How many are NaN or infinite. Empty if the values were not read.") \
    COLUMN(std::int64_t, nans, "nans", "How many are NaN.")
// clang-format on
struct LoggedTensorRow {
    ETSCOPE_COLUMNS(ETSCOPE_LOGGED_TENSOR_ROW)
    static constexpr TableInfo kTable{.name = "et_tensor", .row = "a logged tensor", .key = "tensor_id"};
};

/// For an output whose method is not known. Its note says so.
constexpr std::int64_t kNoTestCase = -1;

// clang-format off
#define ETSCOPE_ACCURACY_ROW(COLUMN) \
    COLUMN(BlockId, block, "block", "The run.") \
    COLUMN(MethodId, method, "method_id", "The method that the run was matched to.") \
    COLUMN(int, output, "output", "The output's position.") \
    COLUMN(std::int64_t, testCase, "test_case", \
           "The test case, or -1 if the run's method is in doubt.", kNoTestCase) \
    COLUMN(bool, pairedInOrder, "paired_in_order", \
           "Whether the test case is inferred from the order of the runs.") \
    COLUMN(std::optional<double>, mse, "mse", "The mean squared error.") \
    COLUMN(std::optional<double>, snrDecibels, "snr_db", "The signal-to-noise ratio, in decibels.") \
    COLUMN(std::optional<double>, cosine, "cosine", "The cosine similarity.") \
    COLUMN(std::string, note, "note", "Why the output could not be compared.")
// clang-format on
struct AccuracyRow {
    ETSCOPE_COLUMNS(ETSCOPE_ACCURACY_ROW)
    static constexpr TableInfo kTable{.name = "et_accuracy",
                                      .row = "an output that was compared with its reference"};
};

}  // namespace etscope
