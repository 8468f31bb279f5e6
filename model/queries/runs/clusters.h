// Tells when one mean would describe unlike runs.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct RunSplit {
    std::vector<BlockId> fast;
    std::vector<BlockId> slow;
    FractionalTicks fastMedian;
    FractionalTicks slowMedian;
    /// Lies in the gap between the two.
    FractionalTicks threshold;
    /// The fastest slow run over the slowest fast one.
    double gap = 1;
};

/// Two clusters of durations with a clear gap between them. A single run needs a wider gap.
std::optional<RunSplit> suggestSplit(const RunGroup& group);

/// suggestSplit(), where the clusters are more likely two workloads than a disturbed machine.
std::optional<RunSplit> severalWorkloads(const Profile& profile, const Workload& group);

/// How many times the median the group's first run took, when that is more than 1.5.
std::optional<double> coldFirstRunFactor(const RunGroup& group);

/// The runs that are as slow, and the group's first in a dump other than its first.
std::vector<BlockId> coldRunsOfLaterDumps(const Blocks& blocks, const RunGroup& group);

}  // namespace etscope
