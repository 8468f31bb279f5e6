#include "model/reports/derived/rankings.h"

#include <algorithm>
#include <map>

#include "model/base/module_path.h"
#include "model/base/statistics.h"
#include "model/queries/time/counted_operators.h"
#include "model/queries/time/module_times.h"
#include "model/reports/columns.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Column shareOfMedianRun() {
    return {"share", ColumnKind::Share, "Share", "Its median as a fraction of the median run."};
}

std::optional<double> fractionOfRun(std::optional<double> time, FractionalTicks run) {
    return time && run.count > 0 ? std::optional(*time / run.count) : std::nullopt;
}

class RankedModules : public RowSource {
public:
    using RowSource::RowSource;

    struct Method {
        std::string label;
        FractionalTicks medianRun;
        std::shared_ptr<const TimedModules> modules;
    };

    std::size_t size() const override { return items.size(); }

    Subject subject(std::size_t item) const override {
        return {.method = methods[items[item].first].label,
                .module = std::string(items[item].second->node->path)};
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        const ModuleTimes& module = *items[item].second;
        return cellAmong(column, module.node->path, module.node->className, module.selfMedian,
                         fractionOfRun(module.selfMedian.count, methods[items[item].first].medianRun));
    }

    void texts(std::size_t item, RowTexts& into) const override {
        into.setValues(items[item].second->node->path, items[item].second->node->className);
    }

    Row row(std::size_t item) const override {
        const ModuleTimes& module = *items[item].second;
        Row made{.subject = subject(item)};
        made.cells = {cell(item, 0), cell(item, 1), cell(item, 2), cell(item, 3)};
        const std::size_t self = head().columnIndex("self_p50");
        if (module.isLowerBound) {
            made.marks.push_back(
                {self, Mark::Kind::AtLeast,
                 "A lower bound: it also has a part in time that cannot be split by module."});
        }
        if (module.selfIsInferred) {
            made.marks.push_back(column::inferenceMark(self));
        }
        if (module.selfIsEstimated) {
            made.marks.push_back(column::estimateMark(self));
        }
        return made;
    }

    std::vector<Method> methods;
    /// Each with a position in `methods`.
    std::vector<std::pair<std::size_t, const ModuleTimes*>> items;
};

Listing modulesWithOwnTime(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table ranking{{column::module(),
                   {"class", ColumnKind::Text, "Class", "The module's Python class."},
                   {"self_p50", ColumnKind::Time, "Median self",
                    "The median time in the module itself, without its submodules."},
                   shareOfMedianRun()},
                  {},
                  profile.timeScale()};
    const auto source = std::make_shared<RankedModules>(std::move(ranking));
    const std::string chosen = filter.module.value_or("");
    const std::string wanted = filter.foldRepeats ? foldRepeats(chosen) : chosen;
    for (const auto& workload : measure(profile, filter, progress)) {
        if (workload->runs.empty()) {
            continue;
        }
        const auto modules = moduleTimes(profile, workload, filter, progress);
        for (const ModuleTimes& module : modules->times) {
            if (module.node->parent && module.selfMedian.count > 0 &&
                moduleContains(wanted, module.node->path)) {
                source->items.emplace_back(source->methods.size(), &module);
            }
        }
        source->methods.push_back({workload->label, median(workload->totals), modules});
    }
    return Listing(source);
}

}  // namespace

Table costliestOperators(const Profile& profile, const Filter& filter, const Progress& progress) {
    Filter everyRow = filter;
    everyRow.top.reset();
    Listing listing = foldedOperators(profile, everyRow, progress, OperatorFigures::Times);
    listing.sortDescending("p50", filter.top);
    Table table = listing.table(progress);
    std::map<std::string, FractionalTicks> medianRuns;
    for (const RunGroup& group : groupRuns(profile, filter)) {
        medianRuns[group.label] = group.runs.empty() ? FractionalTicks{} : median(group.totals);
    }
    const std::size_t share = table.columnIndex("share");
    const std::size_t p50 = table.columnIndex("p50");
    table.columns[share] = shareOfMedianRun();
    for (Row& row : table.rows) {
        row.cells[share] = toCell(fractionOfRun(numberIn(row.cells[p50]), medianRuns[row.subject.method]));
    }
    return table;
}

Table costliestModules(const Profile& profile, const Filter& filter, const Progress& progress) {
    Listing listing = keptListing(profile, withEveryRow(filter), [&](const Filter& whole) {
        return modulesWithOwnTime(profile, whole, progress);
    });
    narrow(listing, {.text = filter.text});
    listing.sortDescending("self_p50", filter.top);
    return listing.table(progress);
}

Table costliestCounted(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table ranking{{column::instruction(),
                   column::op(),
                   column::backend(),
                   column::module(),
                   {"median", ColumnKind::Real, "Median",
                    "The median of the accelerator's counter for it. This is not time measured on the host."},
                   {"unit", ColumnKind::Text, "Unit", "What the accelerator counted."},
                   {"share_of_call", ColumnKind::Share, "Share of call",
                    "Its share of the counts of all operators in the same delegate call, by their medians."}},
                  {},
                  profile.timeScale()};
    for (const auto& workload : measure(profile, filter, progress)) {
        for (const CountedOperator& op : countedOperators(profile, *workload, progress)) {
            const SiteInfo& site = *op.site;
            const auto module =
                site.module ? std::optional(profile.catalog().modules[*site.module].path) : std::nullopt;
            if (filter.backend.value_or(site.backend) == site.backend &&
                moduleContains(filter.module.value_or(""), module.value_or(""))) {
                ranking.rows.push_back(
                    {cells(site.instruction, site.label, site.backend, module, op.median, site.counterUnit,
                           op.shareOfCall),
                     {.method = workload->label, .instruction = site.instruction, .module = module}});
            }
        }
    }
    narrow(ranking, filter);
    return ranking;
}

}  // namespace etscope
