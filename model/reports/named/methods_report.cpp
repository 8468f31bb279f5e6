#include "model/base/statistics.h"
#include "model/queries/time/run_parts.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Table methodsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"runs", ColumnKind::Integer, "Runs", "How many runs finished."},
        {"mean", ColumnKind::Time, "Mean", "The mean time of a run (Method::execute)."},
        {"p50", ColumnKind::Time, "Median", "The median time of a run."},
        {"p90", ColumnKind::Time, "p90", "The 90th percentile: nine runs in ten were faster."},
        {"p99", ColumnKind::Time, "p99", "The 99th percentile: 99 runs in 100 were faster."},
        {"first", ColumnKind::Time, "First", "The time of the first of the selected runs."},
        {"delegate", ColumnKind::Time, "Delegates", "The mean time in delegate calls."},
        {"kernel", ColumnKind::Time, "CPU kernels", "The mean time in kernels outside delegates."},
        {"overhead", ColumnKind::Time, "Overhead",
         "The rest of the mean run: the runtime's dispatch and control flow, and profiling itself."},
        {"instructions", ColumnKind::Integer, "Instructions",
         "How many instructions the method has in the program."},
    }};
    for (const auto& workload : measure(profile, filter, progress)) {
        Row row{cells(workload->label, workload->runs.size()), {.method = workload->label}};
        if (const std::vector<Ticks>& totals = workload->totals; !totals.empty()) {
            const RunParts split = partsOfRun(profile.catalog(), *workload);
            row.cells =
                cells(workload->label, totals.size(), workload->mean, median(totals), percentile(totals, 90),
                      percentile(totals, 99), totals.front(), split.delegates, split.kernels, split.overhead);
            if (!split.brokenDown) {
                for (const char* part : {"delegate", "kernel"}) {
                    row.marks.push_back(
                        {table.columnIndex(part), Mark::Kind::AtLeast, "Only whole runs were timed."});
                }
            }
        }
        row.cells.resize(table.columns.size());
        row.cells.back() = toCell(profile.catalog().methods[workload->method].instructionCount);
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace

Report methodsReport() {
    return {"methods", "a method, whether or not it ran", methodsTable};
}

}  // namespace etscope
