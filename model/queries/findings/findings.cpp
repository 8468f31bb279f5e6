#include "model/queries/findings/findings.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/runs/clusters.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/time/run_parts.h"

namespace etscope {
namespace {

// The shares of a run from which each thing is worth a sentence.
constexpr double kNotableOperator = 0.05;
constexpr double kNotableFallbacksTogether = 0.20;
constexpr double kNotableOverhead = 0.15;

class Examiner {
public:
    Examiner(const Profile& profile, const Workload& workload, std::vector<Finding>& found)
        : profile_(profile),
          workload_(workload),
          found_(found),
          split_(partsOfRun(profile.catalog(), workload)),
          rows_(operatorRows(profile, workload, {})) {
        std::ranges::stable_sort(rows_, {}, [](const OperatorRow& row) { return -row.times->mean.count; });
    }

    void examine() {
        unlikeRuns();
        const OperatorRow* fallback = costlyFallback();
        hotspot(fallback);
        insertedOperators();
        overhead();
    }

private:
    std::string time(FractionalTicks ticks) const { return formatDuration(ticks, profile_.timeScale()); }
    double share(FractionalTicks ticks) const { return workload_.share(ticks).value_or(0); }
    std::string cost(FractionalTicks ticks) const {
        return fmt::format("{} of the run ({})", formatShare(share(ticks)), time(ticks));
    }
    static std::string place(const OperatorRow& row) {
        const bool inferred = row.info->attribution == Attribution::Inferred;
        return row.module.empty()
                   ? row.info->op
                   : fmt::format("{} in {}{}", row.info->op, row.module, inferred ? " (inferred)" : "");
    }
    const OperatorRow* costliest(std::initializer_list<OperatorKind> kinds) const {
        const auto found = std::ranges::find_if(
            rows_, [&](const OperatorRow& row) { return std::ranges::count(kinds, row.info->kind) > 0; });
        return found == rows_.end() ? nullptr : &*found;
    }

    void unlikeRuns() {
        if (const std::optional<RunSplit> split = severalWorkloads(profile_.catalog(), workload_)) {
            found_.push_back(
                {.kind = Finding::Kind::SeveralWorkloads,
                 .text = fmt::format("The runs fall into two clusters: {} near {} and {} near {}. "
                                     "One mean describes neither.",
                                     split->fast.size(), time(split->fastMedian), split->slow.size(),
                                     time(split->slowMedian)),
                 .report = "runs",
                 .subject = {.method = workload_.label, .block = split->slow.front()}});
        }
        if (const std::optional<double> factor = coldFirstRunFactor(workload_)) {
            found_.push_back(
                {.kind = Finding::Kind::ColdFirstRun,
                 .text = fmt::format("The first run took {}, {:.1f} times the median of {}. It bends "
                                     "the means.{}",
                                     time(fractional(workload_.totals.front())), *factor,
                                     time(median(workload_.totals)),
                                     profile_.catalog().methods[workload_.method].dynamic
                                         ? " Shapes are dynamic, so its input may have been larger."
                                         : ""),
                 .report = "runs",
                 .subject = {.method = workload_.label, .block = workload_.runs.front()}});
        }
    }

    const OperatorRow* costlyFallback() {
        const OperatorRow* kernel = costliest({OperatorKind::Kernel});
        if (kernel == nullptr || costliest({OperatorKind::Delegate}) == nullptr) {
            return nullptr;
        }
        const FractionalTicks own = kernel->times->mean;
        std::string text;
        if (share(own) >= kNotableOperator) {
            text = fmt::format("{} fell back to the CPU and takes {}.", place(*kernel), cost(own));
        } else if (share(split_.kernels) >= kNotableFallbacksTogether) {
            text = fmt::format("Kernels that fell back to the CPU take {}. The costliest is {}, at {}.",
                               cost(split_.kernels), place(*kernel), time(own));
        } else {
            return nullptr;
        }
        found_.push_back({Finding::Kind::Fallback, text, "fallbacks", "", kernel->subject()});
        return kernel;
    }

    void hotspot(const OperatorRow* alreadyNamed) {
        const OperatorRow* row = costliest({OperatorKind::Kernel, OperatorKind::DelegateOp});
        if (row != nullptr && row != alreadyNamed && share(row->times->mean) >= kNotableOperator) {
            found_.push_back(
                {Finding::Kind::Hotspot,
                 fmt::format("The costliest timed operator is {}, {} {}.", place(*row),
                             row->info->estimated ? "estimated at" : "at", cost(row->times->mean)),
                 "operators", "", row->subject()});
        }
    }

    void insertedOperators() {
        if (share(split_.inserted) >= kNotableOperator) {
            const auto costliestInserted =
                std::ranges::find_if(rows_, [](auto& row) { return row.info->inserted; });
            found_.push_back({Finding::Kind::LayoutChanges,
                              fmt::format("Layout changes and copies that the backend inserted take {}.",
                                          cost(split_.inserted)),
                              "operators", "inserted", costliestInserted->subject()});
        }
    }

    void overhead() {
        const OperatorRow* row = costliest({OperatorKind::Overhead});
        if (split_.brokenDown && row != nullptr && share(split_.overhead) >= kNotableOverhead) {
            found_.push_back(
                {Finding::Kind::Overhead,
                 fmt::format("Overhead outside all kernels and delegates takes {}. Some of it is "
                             "the tracer's own.",
                             cost(split_.overhead)),
                 "operators", "", row->subject()});
        }
    }

    const Profile& profile_;
    const Workload& workload_;
    std::vector<Finding>& found_;
    RunParts split_;
    /// Costliest first.
    std::vector<OperatorRow> rows_;
};

}  // namespace

std::vector<Finding> findings(const Profile& profile, const Filter& filter, const Progress& progress) {
    std::vector<Finding> found;
    for (const auto& workload : measure(profile, filter, progress)) {
        progress.stopIfCancelled();
        if (!workload->runs.empty()) {
            Examiner(profile, *workload, found).examine();
        }
    }
    return found;
}

}  // namespace etscope
