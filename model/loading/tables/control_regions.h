// A program has only conditional jumps. The exporter makes them in fixed patterns, from which this reads the
// branches and loops back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/records/program.h"

namespace etscope {

struct ControlRegion {
    /// `then #3–6`.
    std::string title;
    InstructionId first;
    InstructionId last;
    /// For a side of a branch: the jump that chooses it.
    std::optional<InstructionId> chosenBy;
};

/// By first instruction, an outer one before those within it.
std::vector<ControlRegion> controlRegions(const ProgramMethod& method);

}  // namespace etscope
