#include "model/measure/workload.h"

#include <algorithm>
#include <unordered_map>

#include "model/base/module_path.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/measure/run_splitter.h"

namespace etscope {
namespace {

/// Adds runs to a workload, preparing once for each pattern.
class RunAdder {
public:
    RunAdder(const Profile& profile, Workload& workload) : profile_(profile), workload_(workload) {}

    void add(std::size_t run) {
        const Block& block = profile_.blocks()[workload_.runs[run]];
        const Prepared& prepared = prepare(block);
        profile_.readDurations(block, durations_);
        workload_.overruns += prepared.splitter.split(durations_, parts_);
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            OperatorTimes& times = workload_.operators[prepared.rows[part]];
            times.perRun[run] += parts_[part];
            ++times.calls;
        }
    }

private:
    struct Prepared {
        RunSplitter splitter;
        /// For each part, its position in Workload::operators.
        std::vector<std::size_t> rows;
    };

    const Prepared& prepare(const Block& block) {
        if (const auto known = prepared_.find(block.pattern); known != prepared_.end()) {
            return known->second;
        }
        Prepared prepared{RunSplitter(profile_.catalog(), profile_.planOf(block))};
        for (const OperatorId op : prepared.splitter.operators()) {
            const auto [row, isNew] = rows_.try_emplace(op, workload_.operators.size());
            if (isNew) {
                workload_.operators.push_back(
                    {.op = op, .perRun = std::vector<Ticks>(workload_.runs.size())});
            }
            prepared.rows.push_back(row->second);
        }
        return prepared_.emplace(block.pattern, std::move(prepared)).first->second;
    }

    const Profile& profile_;
    Workload& workload_;
    std::unordered_map<PatternId, Prepared> prepared_;
    std::unordered_map<OperatorId, std::size_t> rows_;
    std::vector<Ticks> durations_;
    std::vector<Ticks> parts_;
};

Workload measureGroup(const Profile& profile, RunGroup group) {
    Workload workload{std::move(group)};
    if (workload.runs.empty()) {
        return workload;
    }
    workload.mean = mean(workload.totals);
    RunAdder adder(profile, workload);
    for (std::size_t run = 0; run < workload.runs.size(); ++run) {
        adder.add(run);
    }
    forEachPart(workload.operators.size(), workload.runs.size(), [&](std::size_t begin, std::size_t end) {
        for (OperatorTimes& times : std::span(workload.operators).subspan(begin, end - begin)) {
            times.mean = mean(times.perRun);
            times.median = median(times.perRun);
        }
    });
    return workload;
}

}  // namespace

std::optional<double> Workload::share(FractionalTicks time) const {
    return mean.count > 0 ? std::optional(time.count / mean.count) : std::nullopt;
}

const OperatorTimes* Workload::find(OperatorId op) const {
    const auto found = std::ranges::find(operators, op, &OperatorTimes::op);
    return found == operators.end() ? nullptr : &*found;
}

std::vector<std::shared_ptr<const Workload>> measure(const Profile& profile, const Filter& filter) {
    std::vector<std::shared_ptr<const Workload>> workloads;
    for (RunGroup& group : groupRuns(profile, filter)) {
        std::shared_ptr<const Workload>& cached = profile.workloadCache()[group.label];
        if (!cached || cached->method != group.method || cached->runs != group.runs) {
            cached.reset();
            cached = std::make_shared<const Workload>(measureGroup(profile, std::move(group)));
        }
        workloads.push_back(cached);
    }
    return workloads;
}

bool passes(const Catalog& catalog, const OperatorInfo& op, const Filter& filter) {
    return (!filter.backend || op.backend == filter.backend) &&
           (!filter.module || moduleContains(*filter.module, catalog.modules[op.module].path));
}

}  // namespace etscope
