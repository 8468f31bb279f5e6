// When each planned tensor is needed. A program stores only where.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/program.h"

namespace etscope {

enum class TensorRole { Activation, Input, Output, State };

constexpr auto namesOf(TensorRole /*unused*/) {
    return std::to_array<std::string_view>({"activation", "input", "output", "state"});
}

struct Lifetime {
    int arena = 0;
    std::int64_t offset = 0;
    std::int64_t bytes = 0;
    /// Both ends count.
    InstructionId first;
    InstructionId last;
    TensorRole role = TensorRole::Activation;
    /// The instruction that writes it; for an input or state, the first that reads it.
    std::optional<InstructionId> instruction;
    /// That instruction's kernel or backend.
    std::string op;
    std::string name;
    std::string dtype;
    std::string shape;
};

/// One per planned tensor that is used, by first instruction. A view adds none, but prolongs its base's.
/// An input lasts from the start, an output to the end, state throughout, and what a loop reads to its end.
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
