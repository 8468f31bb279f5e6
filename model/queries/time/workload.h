// The chosen runs of one method, split into rows that add up. A method's events are read only once.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/time/time_series.h"
#include "model/store/profile.h"

namespace etscope {

struct OperatorTimes {
    OperatorId op;
    std::int64_t calls = 0;
    /// Its total in each run of the workload: 0 where it did not run.
    TimeSeries perRun;
    FractionalTicks mean;
    FractionalTicks median;
};

/// Its figures never change, so the window's thread may hold it.
struct Workload : RunGroup {
    /// The rows that ran, in order of first execution.
    std::vector<OperatorTimes> operators;
    /// Of `totals`; 0 without runs.
    FractionalTicks mean;
    /// Calls, and runs, that were charged whole because the times inside exceeded them.
    std::int64_t overruns = 0;
    std::vector<int> overrunsPerRun;

    /// The fraction of the mean run. Absent when the clock never moved.
    std::optional<double> share(FractionalTicks time) const {
        return mean.count > 0 ? std::optional(time.count / mean.count) : std::nullopt;
    }
    const OperatorTimes* find(OperatorId op) const;
};

/// What has been measured of the runs with one label.
struct MeasuredRuns {
    std::shared_ptr<const Workload> all;
    std::shared_ptr<const Workload> lastChosen;
};
/// What measure() keeps in Profile::cache().
using WorkloadCache = std::map<std::pair<MethodId, std::string>, MeasuredRuns>;

/// One group per label that the filter names, and one for each known method even if it never ran.
/// Reads no events. Throws Error when the filter names a method that does not exist.
std::vector<RunGroup> groupRuns(const Profile& profile, const Filter& filter);

/// Throws Error when the filter names a method, a block, a module or a backend that the profile lacks.
void checkFilter(const Profile& profile, const Filter& filter);

/// The blocks of any kind but warm-up that pass the filter's method, skip and runs.
std::vector<BlockId> chosenBlocks(const Profile& profile, const Filter& filter);
/// The same with warm-up, for what lists blocks and sums nothing.
std::vector<BlockId> chosenBlocksAndWarmUp(const Profile& profile, const Filter& filter);

/// groupRuns() with their operators. Asking again for the same runs costs nothing. Only whole results
/// are kept, so being cancelled changes no later answer.
std::vector<std::shared_ptr<const Workload>> measure(const Profile& profile, const Filter& filter,
                                                     const Progress& progress);

/// Whether a row passes the filter's module and backend.
bool passes(const Catalog& catalog, const OperatorInfo& op, const Filter& filter);

}  // namespace etscope
