#pragma once

#include <string_view>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/module_tree.h"
#include "model/queries/time/time_series.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// Times are means per run.
struct ModuleTimes {
    const ModuleNode* node = nullptr;

    FractionalTicks self;
    FractionalTicks selfMedian;
    /// With all modules below it.
    TimeSeries total;
    /// Of `total`. Absent without runs.
    std::optional<FractionalTicks> mean;
    std::optional<FractionalTicks> median;
    /// The part of the total whose module was inferred.
    FractionalTicks inferred;
    /// Time charged to an ancestor in which this module takes part. Never to be summed.
    FractionalTicks shared;
    /// Whether the module of some of its own time was inferred.
    bool selfIsInferred = false;
    /// It shares time, or has none of its own while some call may hold its work.
    bool isLowerBound = false;
    /// Some of the total is a backend's estimate.
    bool estimated = false;
    bool selfIsEstimated = false;
    /// For a module without time: the sorted paths of the modules whose operators do its work.
    std::vector<std::string_view> fusedInto;
};

struct TimedModules {
    std::shared_ptr<const ModuleTree> tree;
    /// By node. It ends after the root when only whole runs were timed, since a module's time is then
    /// unknown.
    std::vector<ModuleTimes> times;
};

/// From the rows on the filter's backend. Asking again costs nothing while the workload lives.
std::shared_ptr<const TimedModules> moduleTimes(const Profile& profile,
                                                const std::shared_ptr<const Workload>& workload,
                                                const Filter& filter, const Progress& progress);

}  // namespace etscope
