#include "model/queries/time/workload.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "model/base/module_path.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/queries/time/run_splitter.h"

namespace etscope {
namespace {

/// How the runs of one pattern are split into a workload's rows.
struct PatternRows {
    RunSplitter splitter;
    /// For each part, its position in Workload::operators.
    std::vector<std::size_t> rows;
    std::int64_t runs = 0;
};

/// Gives a workload its rows and their calls, which its runs' patterns tell without any event being read.
std::map<PatternId, PatternRows> listRows(const Profile& profile, Workload& workload) {
    std::map<PatternId, PatternRows> patterns;
    std::unordered_map<OperatorId, std::size_t> rowOf;
    for (const BlockId run : workload.runs) {
        const Block& block = profile.blocks()[run];
        auto pattern = patterns.find(block.pattern);
        if (pattern == patterns.end()) {
            pattern =
                patterns.emplace(block.pattern, PatternRows{{profile.catalog(), profile.sitesOf(block)}})
                    .first;
            for (const OperatorId op : pattern->second.splitter.operators()) {
                const auto [row, isNew] = rowOf.try_emplace(op, workload.operators.size());
                if (isNew) {
                    workload.operators.push_back({.op = op});
                }
                pattern->second.rows.push_back(row->second);
            }
        }
        ++pattern->second.runs;
    }
    for (const auto& [id, pattern] : patterns) {
        for (const std::size_t row : pattern.rows) {
            workload.operators[row].calls += pattern.runs;
        }
    }
    return patterns;
}

void summarise(Workload& workload) {
    workload.mean = mean(workload.totals);
    workload.overruns =
        std::accumulate(workload.overrunsPerRun.begin(), workload.overrunsPerRun.end(), std::int64_t{0});
}

void summarise(OperatorTimes& times) {
    times.mean = times.perRun.mean().value_or(FractionalTicks{});
    times.median = times.perRun.median().value_or(FractionalTicks{});
}

Workload measureEvents(const Profile& profile, RunGroup group, const Progress& progress) {
    Workload workload{std::move(group)};
    const std::map<PatternId, PatternRows> patterns = listRows(profile, workload);
    for (OperatorTimes& times : workload.operators) {
        times.perRun = TimeSeries(workload.runs.size(), times.calls);
    }
    std::vector<Ticks> parts;
    profile.readDurations(workload.runs, [&](std::size_t run, std::span<const Ticks> durations) {
        constexpr std::size_t kRunsPerReport = 1024;
        progress.stopIfCancelled();
        if ((run + 1) % kRunsPerReport == 0) {
            progress.report("Measuring runs",
                            static_cast<double>(run) / static_cast<double>(workload.runs.size()));
        }
        const PatternRows& pattern = patterns.at(profile.blocks()[workload.runs[run]].pattern);
        workload.overrunsPerRun.push_back(pattern.splitter.split(durations, parts));
        for (std::size_t part = 0; part < parts.size(); ++part) {
            workload.operators[pattern.rows[part]].perRun.add(run, parts[part]);
        }
    });
    forEachIndex(workload.operators.size(), workload.runs.size(), [&](std::size_t row) {
        progress.stopIfCancelled();
        summarise(workload.operators[row]);
    });
    summarise(workload);
    return workload;
}

/// listRows() for some of the runs of `all`. Gives the row of `all` that each one is a part of.
std::vector<const OperatorTimes*> listRowsAmong(const Profile& profile, const Workload& all, Workload& some) {
    std::vector<const OperatorTimes*> originals;
    originals.reserve(all.operators.size());
    const auto patternOf = [&](BlockId run) { return profile.blocks()[run].pattern; };
    // Usually all runs logged the same events, and so have the same rows.
    if (std::ranges::count(all.runs, patternOf(all.runs.front()), patternOf) == std::ssize(all.runs)) {
        some.operators.reserve(all.operators.size());
        for (const OperatorTimes& times : all.operators) {
            some.operators.push_back({times.op, times.calls / std::ssize(all.runs) * std::ssize(some.runs)});
            originals.push_back(&times);
        }
        return originals;
    }
    listRows(profile, some);
    std::unordered_map<OperatorId, const OperatorTimes*> rowOf;
    for (const OperatorTimes& times : all.operators) {
        rowOf[times.op] = &times;
    }
    for (const OperatorTimes& times : some.operators) {
        originals.push_back(rowOf.at(times.op));
    }
    return originals;
}

/// Some of the runs of `all`, without reading their events again.
Workload pickRuns(const Profile& profile, const Workload& all, RunGroup group, const Progress& progress) {
    Workload workload{std::move(group)};
    std::vector<std::size_t> positions;
    for (std::size_t at = 0; positions.size() < workload.runs.size(); ++at) {
        if (all.runs[at] == workload.runs[positions.size()]) {
            positions.push_back(at);
        }
    }
    const std::vector<const OperatorTimes*> originals = listRowsAmong(profile, all, workload);
    forEachIndex(workload.operators.size(), positions.size(), [&](std::size_t row) {
        progress.stopIfCancelled();
        OperatorTimes& times = workload.operators[row];
        times.perRun = originals[row]->perRun.pick(positions);
        summarise(times);
    });
    for (const std::size_t at : positions) {
        workload.overrunsPerRun.push_back(all.overrunsPerRun[at]);
    }
    summarise(workload);
    return workload;
}

std::shared_ptr<const Workload> measureGroup(const Profile& profile, const RunGroup& all, RunGroup group,
                                             const Progress& progress) {
    if (group.runs.empty()) {
        return std::make_shared<const Workload>(Workload{std::move(group)});
    }
    MeasuredRuns& measured = profile.cache<WorkloadCache>()[{group.method, group.label}];
    if (!measured.all) {
        measured.all = std::make_shared<const Workload>(measureEvents(profile, all, progress));
    }
    if (group.runs.size() == measured.all->runs.size()) {
        return measured.all;
    }
    if (!measured.lastChosen || measured.lastChosen->runs != group.runs) {
        measured.lastChosen.reset();
        measured.lastChosen =
            std::make_shared<const Workload>(pickRuns(profile, *measured.all, std::move(group), progress));
    }
    return measured.lastChosen;
}

}  // namespace

const OperatorTimes* Workload::find(OperatorId op) const {
    const auto found = std::ranges::find(operators, op, &OperatorTimes::op);
    return found == operators.end() ? nullptr : &*found;
}

std::vector<std::shared_ptr<const Workload>> measure(const Profile& profile, const Filter& filter,
                                                     const Progress& progress) {
    std::vector<std::shared_ptr<const Workload>> workloads;
    auto all = profile.runGroups().begin();
    for (RunGroup& group : groupRuns(profile, filter)) {
        progress.stopIfCancelled();
        all = std::find_if(all, profile.runGroups().end(), [&](const RunGroup& other) {
            return other.method == group.method && other.label == group.label;
        });
        workloads.push_back(measureGroup(profile, *all, std::move(group), progress));
    }
    return workloads;
}

bool passes(const Catalog& catalog, const OperatorInfo& op, const Filter& filter) {
    return (!filter.backend || op.backend == filter.backend) &&
           (!filter.module || moduleContains(*filter.module, catalog.modules[op.module].path));
}

}  // namespace etscope
