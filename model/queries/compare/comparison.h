// Two profiles side by side, method by method. Immutable, and it outlives them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/runs/noise.h"
#include "model/queries/runs/recorded_series.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// One side of a pair.
struct ComparedMethod {
    std::shared_ptr<const Catalog> catalog;
    /// Null when this side has no runs of the method.
    std::shared_ptr<const Workload> workload;
    /// One of its ticks in the comparison's, which are the base's.
    double tick = 1;
    /// Set when something else ran on its device, so that no difference means anything.
    std::optional<Noise> noise;
    /// Empty unless etscope recorded its runs.
    std::vector<RecordedSeries> recorded;

    /// In the comparison's ticks. `times` must not be empty.
    FractionalTicks medianOf(std::span<const Ticks> times) const;
    FractionalTicks medianRun() const { return medianOf(workload->totals); }
    std::vector<double> samplesOf(std::span<const Ticks> times) const;
};

struct MethodPair {
    std::string label;
    ComparedMethod base;
    ComparedMethod next;

    bool complete() const { return base.workload && next.workload; }
    bool noisy() const { return base.noise || next.noise; }
    /// Of the median run, as a fraction of the base's. Absent unless both sides took time.
    std::optional<double> change() const;
};

struct Comparison {
    std::vector<MethodPair> methods;
    TimeScale scale;
    /// What makes the comparison less than it seems: drift, unpaired methods, missing names.
    std::vector<Diagnostic> diagnostics;
    /// Which side's methods and operators the rows of its tables select.
    bool selectsInBase = false;

    const ComparedMethod& selected(const MethodPair& pair) const {
        return selectsInBase ? pair.base : pair.next;
    }
};

/// The filters choose the runs. Throws Error when a side has none, or when one counts cycles
/// that cannot be turned into the other's time.
Comparison compareProfiles(const Profile& base, const Filter& baseRuns, const Profile& next,
                           const Filter& nextRuns, const Progress& progress);

/// `forward: 1.18 ms → 1.66 ms (+40.6%), 20 and 20 runs`.
std::string describe(const MethodPair& pair, const TimeScale& scale);

/// The methods whose median run grew by more than `limit`, a fraction. Throws Error when no method could be
/// compared, since a gate must not pass for having seen nothing.
std::vector<MethodPair> slowerThan(const Comparison& comparison, double limit);

/// The chosen runs that did not finish. One that stopped before its method was clear counts for any method.
std::vector<BlockId> failedRuns(const Profile& profile, const Filter& filter);

}  // namespace etscope
