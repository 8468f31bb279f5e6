// Advice on how the runs were recorded, and not on the model.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/findings/diagnose.h"
#include "model/queries/runs/clusters.h"
#include "model/queries/runs/noise.h"
#include "model/queries/runs/recorded_series.h"

namespace etscope {
namespace {

Advice adviceOnColdRun(const Profile& profile, const Workload& workload, double factor) {
    Remedy remedy = skipWarmUp(profile, workload);
    const bool isDynamic = profile.catalog().methods[workload.method].dynamic;
    return {
        .code = "cold-first-run",
        .cause = "cold-first-run",
        .title = fmt::format("The first run took {:.1f} times as long as the others", factor),
        .evidence = fmt::format("It took {}, and the median run {}.{}",
                                formatDuration(fractional(workload.totals.front()), profile.timeScale()),
                                formatDuration(median(workload.totals), profile.timeScale()),
                                isDynamic ? " Shapes are dynamic, so its input may have been larger." : ""),
        .change =
            "If your users wait for the first result, run the method once while the app starts. In this "
            "profile, the first run inflates the mean times.",
        .remedy = std::move(remedy),
        .report = "runs",
        .block = workload.runs.front()};
}

Advice adviceOnUnlikeRuns(const Profile& profile, const Workload& workload, const RunSplit& split) {
    Remedy remedy = separateRuns(profile, workload, split);
    return {
        .code = "several-workloads",
        .cause = "several-workloads",
        .title = "The runs fall into two clusters",
        .evidence = fmt::format("There are {} runs near {} and {} near {}. The mean mixes the two groups.",
                                split.fast.size(), formatDuration(split.fastMedian, profile.timeScale()),
                                split.slow.size(), formatDuration(split.slowMedian, profile.timeScale())),
        .remedy = std::move(remedy),
        .report = "runs",
        .block = split.slow.front()};
}

/// A recording logs tensors in all of its runs or in none.
bool logsIntermediateTensors(const Profile& profile, const Workload& workload) {
    std::set<FileId> logging;
    for (Statement row = profile.database().query(
             "SELECT DISTINCT file_id FROM et_tensor JOIN et_block USING (block) WHERE instruction NOT NULL");
         row.next();) {
        logging.insert(row.get<FileId>(0));
    }
    return std::ranges::any_of(workload.runs,
                               [&](BlockId run) { return logging.contains(profile.blocks()[run].file); });
}

}  // namespace

std::vector<Advice> adviseOnRecording(const Profile& profile, const Workload& workload,
                                      const Progress& /*progress*/) {
    std::vector<Advice> all;
    if (workload.runs.empty()) {
        return all;
    }
    if (const std::optional<Noise> noise = noiseOf(profile, workload)) {
        all.push_back({.code = std::string(kUntrustedRecording),
                       .cause = "noisy-runs",
                       .title = "These times cannot be trusted: something else ran on the device",
                       .evidence = fmt::format("Operators were interrupted at random: {}.",
                                               evidenceOf(*noise, profile.timeScale())),
                       .change = "Record again while the device is idle.",
                       .report = "runs"});
    }
    if (logsIntermediateTensors(profile, workload)) {
        all.push_back({.code = std::string(kUntrustedRecording),
                       .cause = "tensor-logging",
                       .title = "These times are too high: tensors were logged",
                       .evidence = "The runtime copied each operator's result while it was being timed.",
                       .change = "To measure speed, record again without a debug buffer.",
                       .report = "tensors"});
    }
    if (const std::optional<RunSplit> split = severalWorkloads(profile, workload)) {
        all.push_back(adviceOnUnlikeRuns(profile, workload, *split));
    }
    if (const std::optional<double> factor = coldFirstRunFactor(workload);
        factor && !followsWarmUp(profile, workload)) {
        all.push_back(adviceOnColdRun(profile, workload, *factor));
    }
    return all;
}

}  // namespace etscope
