#include "model/queries/runs/noise.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"

namespace etscope {
namespace {

constexpr std::size_t kFewestRunsForNoise = 5;
/// Where operators slow down together, the median of their sum is the sum of their medians.
/// Recordings on an idle device reach 1.1.
constexpr double kNoisyMedianFactor = 1.2;
constexpr double kNoisyMeanFactor = 1.5;
/// A stall is at least this many times its operator's median. An operator that outlasts a time slice has
/// stalls in its median too.
constexpr double kStallFactor = 1.5;
constexpr std::size_t kFewestStalledOperators = 3;

/// The positions of the runs that took the commonest path through the method, without those that start a
/// dump and so may be cold.
std::vector<std::size_t> likeRuns(const Blocks& blocks, const RunGroup& group) {
    // Two dumps may come from builds or devices that differ, which is no noise.
    std::map<std::pair<FileId, PatternId>, std::vector<std::size_t>> byPattern;
    for (std::size_t run = 1; run < group.runs.size(); ++run) {
        if (const Block& block = blocks[group.runs[run]]; block.file == blocks[group.runs[run - 1]].file) {
            byPattern[{block.file, block.pattern}].push_back(run);
        }
    }
    const auto commonest =
        std::ranges::max_element(byPattern, {}, [](const auto& entry) { return entry.second.size(); });
    return commonest == byPattern.end() ? std::vector<std::size_t>() : commonest->second;
}

/// The operator that most exceeded its median in one run.
struct Stall {
    OperatorId op;
    double excess = 0;
};

std::vector<Stall> longestStalls(const Workload& workload, std::span<const double> medians,
                                 std::span<const std::size_t> runs) {
    std::vector<Stall> stalls(runs.size());
    for (std::size_t row = 0; row < medians.size(); ++row) {
        const OperatorTimes& times = workload.operators[row];
        const TimeSeries picked = times.perRun.pick(runs);
        for (std::size_t at = 0; at < runs.size() && !picked.empty(); ++at) {
            const double time = fractional(picked[at]).count;
            if (time >= kStallFactor * medians[row] && time - medians[row] > stalls[at].excess) {
                stalls[at] = {times.op, time - medians[row]};
            }
        }
    }
    return stalls;
}

}  // namespace

std::optional<Noise> noiseOf(const Profile& profile, const Workload& workload) {
    const std::vector<std::size_t> runs = likeRuns(profile.blocks(), workload);
    // A call that was charged whole moves time between rows, which would look like a stall.
    if (runs.size() + 1 < kFewestRunsForNoise || workload.overruns * 10 > std::ssize(runs)) {
        return std::nullopt;
    }
    // A few runs more or less do not move a median, so the known ones serve.
    const bool nearlyAll = runs.size() * 10 >= workload.runs.size() * 9;
    const std::vector<Ticks> totals = TimeSeries(workload.totals).pick(runs).perRun();
    Noise noise{.medianRun = median(nearlyAll ? workload.totals : totals), .meanRun = mean(totals)};
    std::vector<double> medians;
    for (const OperatorTimes& times : workload.operators) {
        medians.push_back(
            (nearlyAll ? times.median : times.perRun.pick(runs).median().value_or(FractionalTicks{})).count);
        noise.undisturbed.count += medians.back();
    }
    const double undisturbed = noise.undisturbed.count;
    noise.bendsMedian = noise.medianRun.count >= kNoisyMedianFactor * undisturbed;
    if (undisturbed <= 0 || (!noise.bendsMedian && noise.meanRun.count < kNoisyMeanFactor * undisturbed)) {
        return std::nullopt;
    }
    const std::vector<Stall> stalls = longestStalls(workload, medians, runs);
    std::set<OperatorId> stalled;
    double lost = 0;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        // Unless the medians already tell, a run counts only when one operator explains nearly all of it.
        const double needed =
            noise.bendsMedian
                ? 0
                : std::max(undisturbed / 2, (fractional(totals[at]).count - undisturbed) * 0.75);
        if (stalls[at].excess > needed) {
            stalled.insert(stalls[at].op);
            lost += stalls[at].excess / static_cast<double>(runs.size());
        }
    }
    const bool matters = noise.bendsMedian || lost >= (kNoisyMeanFactor - 1) * undisturbed;
    return matters && stalled.size() >= kFewestStalledOperators ? std::optional(noise) : std::nullopt;
}

std::string evidenceOf(const Noise& noise, const TimeScale& scale) {
    return fmt::format("the {} run takes {}, while the median times of its operators add up to only {}",
                       noise.bendsMedian ? "median" : "mean",
                       formatDuration(noise.bendsMedian ? noise.medianRun : noise.meanRun, scale),
                       formatDuration(noise.undisturbed, scale));
}

}  // namespace etscope
