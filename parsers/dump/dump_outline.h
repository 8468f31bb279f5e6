// A dump's blocks, verified down to their lists of events, so that the events can be read in parallel.
#pragma once

#include <cstddef>
#include <vector>

#include "model/base/progress.h"
#include "parsers/dump/dump_frame.h"
#include "schemas/etdump_generated.h"

namespace etscope {

struct BlockOutline {
    /// All of it is verified but the events themselves.
    const etdump::Block* table = nullptr;
    /// Events of every kind, in this block and before it.
    std::size_t events = 0;
    std::size_t eventsBefore = 0;
};

/// Gives at least one block that has events. Throws FormatError.
std::vector<BlockOutline> outlineDump(const DumpFrame& frame, const Progress& progress);

/// A verifier whose work is bounded by the size of `bytes`.
flatbuffers::Verifier dumpVerifier(Bytes bytes);

}  // namespace etscope
