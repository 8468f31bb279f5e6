#include "model/queries/findings/findings.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/time/backend_times.h"
#include "model/queries/time/counted_operators.h"
#include "model/queries/time/operator_rows.h"
#include "model/queries/time/time_series.h"
#include "model/records/backend_notes.h"

namespace etscope {
namespace {

// The shares of a run from which each thing is worth a sentence.
constexpr double kNotableOperator = 0.05;
constexpr double kNotableOverhead = 0.15;

class Examiner {
public:
    Examiner(const Profile& profile, const Workload& workload, std::vector<Finding>& found)
        : profile_(profile),
          workload_(workload),
          found_(found),
          medianRun_(median(workload.totals)),
          rows_(operatorRows(profile, workload, {})) {}

    void examine(const Progress& progress) {
        computeUnits();
        insidesOfCalls(countedOperators(profile_, workload_, progress));
        hotspot();
        insertedOperators();
        overhead();
    }

private:
    std::string time(FractionalTicks ticks) const { return formatDuration(ticks, profile_.timeScale()); }
    double share(FractionalTicks ticks) const {
        return medianRun_.count > 0 ? ticks.count / medianRun_.count : 0;
    }
    FractionalTicks medianWhere(const std::function<bool(const OperatorInfo&)>& isWanted) const {
        TimeSeries total(workload_.runs.size());
        for (const OperatorRow& row : rows_) {
            if (isWanted(*row.info)) {
                total.add(row.times->perRun);
            }
        }
        return total.median().value_or(FractionalTicks{});
    }
    std::string cost(FractionalTicks ticks) const {
        return fmt::format("{} of the median run ({})", formatShare(share(ticks)), time(ticks));
    }
    static std::string place(const OperatorRow& row) {
        const bool inferred = row.info->attribution == Attribution::Inferred;
        return row.module.empty()
                   ? row.info->op
                   : fmt::format("{} in {}{}", row.info->op, row.module, inferred ? " (inferred)" : "");
    }
    /// By the median. Null if none is wanted.
    const OperatorRow* costliestWhere(const auto& isWanted) const {
        const OperatorRow* found = nullptr;
        for (const OperatorRow& row : rows_) {
            if ((found == nullptr || row.times->median > found->times->median) &&
                std::invoke(isWanted, *row.info)) {
                found = &row;
            }
        }
        return found;
    }
    const OperatorRow* costliest(std::initializer_list<OperatorKind> kinds) const {
        return costliestWhere([&](const OperatorInfo& op) { return std::ranges::count(kinds, op.kind) > 0; });
    }

    void computeUnits() {
        std::vector<std::pair<double, std::string_view>> units;
        const OperatorRow* first =
            costliestWhere([](const OperatorInfo& op) { return !computeUnitOf(op).empty(); });
        if (first == nullptr) {
            return;
        }
        for (const OperatorRow& row : rows_) {
            const std::string_view unit = computeUnitOf(*row.info);
            if (!unit.empty() &&
                std::ranges::none_of(units, [&](const auto& known) { return known.second == unit; })) {
                units.emplace_back(
                    share(medianWhere([&](const OperatorInfo& op) { return computeUnitOf(op) == unit; })),
                    unit);
            }
        }
        std::ranges::sort(units, std::greater{});
        std::vector<std::string> parts;
        parts.reserve(units.size());
        for (const auto& [fraction, unit] : units) {
            parts.push_back(fmt::format("{}{} on the {}", formatShare(fraction),
                                        parts.empty() ? " of the median run" : "", unit));
        }
        found_.push_back({Finding::Kind::ComputeUnits,
                          fmt::format("By its own estimate, {} spends {}.",
                                      backendTitle(first->info->backend), fmt::join(parts, ", ")),
                          "delegates", "", first->subject()});
    }

    /// For each backend that times no operator: the costliest that it counts, or else that it reports none.
    void insidesOfCalls(const std::vector<CountedOperator>& counted) {
        std::set<std::string_view> told;
        std::vector<OperatorRow> calls;
        for (const OperatorRow& row : rows_) {
            if (row.info->kind == OperatorKind::DelegateOp) {
                told.insert(row.info->backend);
            } else if (row.info->kind == OperatorKind::Delegate) {
                calls.push_back(row);
            }
        }
        for (const CountedOperator& op : counted) {
            if (told.insert(op.site->backend).second) {
                countedHotspot(op, counted);
            }
        }
        std::ranges::stable_sort(calls, std::greater{}, &OperatorRow::median);
        for (const OperatorRow& call : calls) {
            if (told.insert(call.info->backend).second) {
                opaqueCalls(call);
            }
        }
    }

    std::string place(const SiteInfo& counter) const {
        const std::string module = counter.module ? profile_.catalog().modules[*counter.module].path : "";
        return module.empty() ? counter.label : fmt::format("{} in {}", counter.label, module);
    }

    void countedHotspot(const CountedOperator& first, const std::vector<CountedOperator>& counted) {
        const SiteInfo& site = *first.site;
        std::string text =
            fmt::format("By {}'s own counters, its costliest operator is {}, at {} of its call.",
                        backendTitle(site.backend), place(site), formatShare(first.shareOfCall));
        // The report of counters ranks by means, and should not seem to contradict this.
        const CountedOperator* firstByMean = &first;
        for (const CountedOperator& op : counted) {
            firstByMean =
                op.site->instruction == site.instruction && op.mean > firstByMean->mean ? &op : firstByMean;
        }
        if (firstByMean != &first) {
            text += fmt::format(" By mean time, which a few slow runs can skew, it is {}.",
                                place(*firstByMean->site));
        }
        found_.push_back({Finding::Kind::Hotspot,
                          text,
                          "delegates",
                          "",
                          {.method = workload_.label, .instruction = site.instruction}});
    }

    void opaqueCalls(const OperatorRow& call) {
        const std::string& backend = call.info->backend;
        const FractionalTicks all = medianWhere([&](const OperatorInfo& op) {
            return op.kind == OperatorKind::Delegate && op.backend == backend;
        });
        if (share(all) >= kNotableOperator) {
            found_.push_back(
                {Finding::Kind::OpaqueCalls,
                 fmt::format("{} takes {}, and does not report the time of the operators inside. {}",
                             backend.empty() ? "A delegate" : backendTitle(backend), cost(all),
                             howToTimeOperators(backend)),
                 "delegates", "", call.subject()});
        }
    }

    void hotspot() {
        const OperatorRow* row = costliest({OperatorKind::Kernel, OperatorKind::DelegateOp});
        if (row != nullptr && share(row->times->median) >= kNotableOperator) {
            found_.push_back(
                {Finding::Kind::Hotspot,
                 fmt::format("The costliest timed operator is {}, {} {}.", place(*row),
                             row->info->estimated ? "estimated at" : "at", cost(row->times->median)),
                 "operators", "", row->subject()});
        }
    }

    void insertedOperators() {
        if (const FractionalTicks inserted = medianWhere(&OperatorInfo::inserted);
            share(inserted) >= kNotableOperator) {
            found_.push_back(
                {Finding::Kind::LayoutChanges,
                 fmt::format("Layout changes and copies that the backend inserted take {}.", cost(inserted)),
                 "operators", "inserted", costliestWhere(&OperatorInfo::inserted)->subject()});
        }
    }

    void overhead() {
        const OperatorRow* row = costliest({OperatorKind::Overhead});
        if (costliest({OperatorKind::Kernel, OperatorKind::Delegate}) != nullptr && row != nullptr &&
            share(row->times->median) >= kNotableOverhead) {
            found_.push_back({Finding::Kind::Overhead,
                              fmt::format("Overhead outside all kernels and delegates takes {}. Some of that "
                                          "is the cost of profiling itself.",
                                          cost(row->times->median)),
                              "operators", "", row->subject()});
        }
    }

    const Profile& profile_;
    const Workload& workload_;
    std::vector<Finding>& found_;
    FractionalTicks medianRun_;
    std::vector<OperatorRow> rows_;
};

}  // namespace

std::vector<Finding> findings(const Profile& profile, const Filter& filter, const Progress& progress) {
    std::vector<Finding> found;
    for (const auto& workload : measure(profile, filter, progress)) {
        progress.stopIfCancelled();
        if (!workload->runs.empty()) {
            Examiner(profile, *workload, found).examine(progress);
        }
    }
    return found;
}

}  // namespace etscope
