// When each planned tensor is needed. A program stores only where.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/columns.h"
#include "model/records/program.h"

namespace etscope {

enum class TensorRole { Activation, Input, Output, State, Scratch, Constant };

constexpr auto namesOf(TensorRole /*unused*/) {
    return std::to_array<std::string_view>({"activation", "input", "output", "state", "scratch", "constant"});
}

// clang-format off
#define ETSCOPE_LIFETIME(COLUMN) \
    COLUMN(std::int64_t, offset, "offset", "Its offset in the arena, in bytes.") \
    COLUMN(std::int64_t, bytes, "bytes", "Its size.") \
    COLUMN(InstructionId, first, "first", "The first instruction at which it is needed.") \
    COLUMN(InstructionId, last, "last", "The last instruction at which it is needed.") \
    COLUMN(TensorRole, role, "role", "What the method uses it for.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", \
           "The instruction that writes it; for an input or state, the first that reads it.") \
    COLUMN(std::string, op, "op", "That instruction's kernel or backend.") \
    COLUMN(std::string, name, "name", "Its name, which few tensors have.") \
    COLUMN(std::string, dtype, "dtype", "The type of its elements.") \
    COLUMN(std::string, shape, "shape", "Its shape, for display.")
// clang-format on
struct Lifetime {
    int arena = 0;
    ETSCOPE_COLUMNS(ETSCOPE_LIFETIME)
};

/// One per planned tensor that is used and per delegate's scratch buffer, by first instruction. A view adds
/// none, but prolongs its base's. An input lasts from the start, an output to the end, state throughout, and
/// what a loop reads to its end.
std::vector<Lifetime> findLifetimes(const ProgramMethod& method);

/// From `from` until the next step, this many bytes are live.
struct LiveStep {
    std::int64_t from = 0;
    std::int64_t bytes = 0;

    bool operator==(const LiveStep&) const = default;
};

/// The size of the union of the live tensors' addresses, all in one arena. Ends with a step to 0. O(n log n).
std::vector<LiveStep> liveBytes(std::span<const Lifetime> lifetimes);

enum class ArenaSide { Above, Below };

/// Of the tensors that are alive at some time with `tensors[from]`, the nearest by offset on one side.
std::optional<std::size_t> tensorBeside(std::span<const Lifetime> tensors, std::size_t from, ArenaSide side);

}  // namespace etscope
