#pragma once

#include <vector>

#include "model/analysis/labels/pattern_labels.h"
#include "model/store/database.h"

namespace etscope {

struct ClockFindings {
    bool wrapped = false;
    std::vector<Diagnostic> diagnostics;
};

/// Stores every block with its times, laying the dumps end to end. Dump `i` is file `i`.
ClockFindings writeBlocks(Database& database, std::span<const Input<Dump>> dumps, const Trace& trace,
                          const PatternLabels& labels, const Progress& progress);

}  // namespace etscope
