#include "model/reports/derived/method_comparison.h"

#include <algorithm>

#include "model/base/statistics.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

MethodFigures figuresOf(const Profile& profile, const Workload& workload) {
    MethodFigures figures{.label = workload.label, .kind = profile.catalog().methods[workload.method].kind};
    if (workload.runs.empty()) {
        return figures;
    }
    const RunGroup& all = *std::ranges::find(profile.runGroups(), workload.label, &RunGroup::label);
    figures.firstRun = all.runs.front();
    figures.first = all.totals.front();
    const bool startsWithFirstRun = workload.runs.front() == all.runs.front();
    if (const auto later = std::span(workload.totals).subspan(startsWithFirstRun ? 1 : 0); !later.empty()) {
        figures.steady = median(later);
    }
    figures.runs = workload.runs.size();
    figures.total = sum(workload.totals);
    figures.parts = timeByBackend(profile.catalog(), workload);
    return figures;
}

void addLoads(MethodComparison& comparison, const Blocks& blocks) {
    for (const Block& block : blocks) {
        if (block.kind != BlockKind::Load || !block.total) {
            continue;
        }
        const auto owner = std::ranges::find(comparison.methods, block.label, &MethodFigures::label);
        if (block.match && owner != comparison.methods.end()) {
            owner->loading = owner->loading.value_or(Ticks{}) + *block.total;
        } else {
            ++comparison.anonymousLoads;
            comparison.anonymousLoading += *block.total;
        }
    }
}

Table sideBySide(const Table& report, const MethodComparison& comparison) {
    Table table{.columns = report.columns, .scale = report.scale};
    table.columns.insert(
        table.columns.end(),
        {{"steady", ColumnKind::Time, "Steady state", "The median of the runs after the method's first."},
         {"total", ColumnKind::Time, "All runs", "The total time of all its runs."},
         {"share", ColumnKind::Share, "Share of trace",
          "Its runs as a fraction of the time in all runs of all methods."},
         {"load", ColumnKind::Time, "Loading",
          "The time in Program::load_method, where it is known which method was loaded."}});
    table.columns[table.columnIndex("first")].help =
        "The method's first run, even if the filter leaves it out. If etscope made the recording, this is "
        "the first run after its warm-up runs.";
    const double running = fractional(comparison.running).count;
    for (const MethodFigures& method : comparison.methods) {
        const auto found =
            std::ranges::find(report.rows, method.label, [](const Row& row) { return row.subject.method; });
        if (found == report.rows.end()) {
            continue;
        }
        const bool ran = method.first.has_value();
        const std::vector<Cell> added =
            cells(method.steady, ran ? std::optional(method.total) : std::nullopt,
                  ran && running > 0 ? std::optional(fractional(method.total).count / running) : std::nullopt,
                  method.loading);
        Row& row = table.rows.emplace_back(*found);
        row.cells[table.columnIndex("first")] = toCell(method.first);
        row.cells.insert(row.cells.end(), added.begin(), added.end());
    }
    return table;
}

}  // namespace

MethodComparison compareMethods(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Filter runs{.skip = filter.skip, .runs = filter.runs};
    MethodComparison comparison;
    for (const auto& workload : measure(profile, runs, progress)) {
        comparison.methods.push_back(figuresOf(profile, *workload));
        comparison.running += comparison.methods.back().total;
    }
    std::ranges::stable_sort(comparison.methods, std::greater{}, &MethodFigures::total);
    addLoads(comparison, profile.blocks());
    comparison.table = sideBySide(runReport("methods", profile, runs, progress), comparison);
    return comparison;
}

}  // namespace etscope
