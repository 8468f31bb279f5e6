#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/time/time_series.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// Times are means per run.
struct ModuleTimes {
    std::string path;
    /// Empty when folded modules differ in class.
    std::string className;
    /// How many modules are folded into this one.
    int instances = 0;
    std::optional<std::size_t> parent;

    FractionalTicks self;
    FractionalTicks selfMedian;
    /// Whether the module of some of its own time was inferred.
    bool selfIsInferred = false;
    /// With all modules below it.
    TimeSeries total;
    /// Of `total`. Absent without runs.
    std::optional<FractionalTicks> mean;
    std::optional<FractionalTicks> median;
    /// The part of the total whose module was inferred.
    FractionalTicks inferred;
    /// Time charged to an ancestor in which this module takes part. Never to be summed.
    FractionalTicks shared;
    /// It shares time, or has none of its own while some call may hold its work.
    bool isLowerBound = false;
    /// Some of the total is a backend's estimate.
    bool estimated = false;
    /// For a module without time: the paths of the modules whose operators do its work.
    std::set<std::string> fusedInto;
};

/// The method's modules, each after its parent, from the rows on the filter's backend. Asking again costs
/// nothing while the workload lives.
std::shared_ptr<const std::vector<ModuleTimes>> moduleTimes(const Profile& profile,
                                                            const std::shared_ptr<const Workload>& workload,
                                                            const Filter& filter, const Progress& progress);

}  // namespace etscope
