#pragma once

#include <span>
#include <vector>

#include "model/base/progress.h"
#include "model/loading/trace/trace.h"
#include "model/store/database.h"

namespace etscope {

struct StoredEvents {
    /// Without their methods.
    Blocks blocks;
    bool clockWrapped = false;
    std::vector<Diagnostic> diagnostics;
};

/// Stores the times of every block, laying the dumps end to end. Dump `i` is file `i`.
StoredEvents writeEvents(Database& database, std::span<const Input<Dump>> dumps, const Trace& trace,
                         const Progress& progress);

}  // namespace etscope
