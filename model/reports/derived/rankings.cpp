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

Row rankedModule(const Table& ranking, const Workload& workload, const ModuleTimes& module,
                 FractionalTicks run) {
    Row row{
        cells(module.path, module.className, module.selfMedian, fractionOfRun(module.selfMedian.count, run)),
        {.method = workload.label, .module = module.path}};
    const auto mark = [&](bool applies, Mark::Kind kind, const char* reason) {
        if (applies) {
            row.marks.push_back({ranking.columnIndex("self_p50"), kind, reason});
        }
    };
    mark(module.isLowerBound, Mark::Kind::AtLeast,
         "A lower bound: it also has a part in time that cannot be split by module.");
    mark(module.selfIsInferred, Mark::Kind::Inferred,
         "Inferred by matching the order of a backend's events to its graph.");
    mark(module.estimated, Mark::Kind::Estimated, "The backend's estimate, not a measurement.");
    return row;
}

}  // namespace

Table costliestOperators(const Profile& profile, const Filter& filter, const Progress& progress) {
    Filter everyRow = filter;
    everyRow.top.reset();
    Table table = foldedOperators(profile, everyRow, progress, OperatorFigures::Times);
    table.sortDescending("p50");
    narrow(table, {.top = filter.top});
    std::map<std::string, FractionalTicks> medianRuns;
    for (const RunGroup& group : groupRuns(profile, filter)) {
        medianRuns[group.label] = group.runs.empty() ? FractionalTicks{} : median(group.totals);
    }
    const std::size_t share = table.columnIndex("share");
    const std::size_t p50 = table.columnIndex("p50");
    table.columns[share] = shareOfMedianRun();
    for (Row& row : table.rows) {
        row.cells[share] = toCell(fractionOfRun(numberIn(row.cells[p50]), medianRuns[row.subject.method]));
        if (const auto estimate = std::ranges::find(row.marks, Mark::Kind::Estimated, &Mark::kind);
            estimate != row.marks.end()) {
            row.marks.push_back({p50, estimate->kind, estimate->reason});
        }
    }
    return table;
}

Table costliestModules(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table ranking{{column::module(),
                   {"class", ColumnKind::Text, "Class", "The module's Python class."},
                   {"self_p50", ColumnKind::Time, "Self",
                    "The median time in the module itself, without its submodules."},
                   shareOfMedianRun()},
                  {},
                  profile.timeScale()};
    const std::string chosen = filter.module.value_or("");
    const std::string wanted = filter.foldRepeats ? foldRepeats(chosen) : chosen;
    for (const auto& workload : measure(profile, filter, progress)) {
        if (workload->runs.empty()) {
            continue;
        }
        const FractionalTicks run = median(workload->totals);
        for (const ModuleTimes& module : *moduleTimes(profile, workload, filter, progress)) {
            if (module.parent && module.selfMedian.count > 0 && moduleContains(wanted, module.path)) {
                ranking.rows.push_back(rankedModule(ranking, *workload, module, run));
            }
        }
    }
    ranking.sortDescending("self_p50");
    narrow(ranking, filter);
    return ranking;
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
