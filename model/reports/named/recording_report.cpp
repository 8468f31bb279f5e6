#include "model/base/statistics.h"
#include "model/queries/runs/recorded_series.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Table recordingTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{
        column::method(),
        {"size", ColumnKind::Integer, "Size", "The size that the dynamic dimension was set to."},
        {"runs", ColumnKind::Integer, "Runs", "How many runs are selected."},
        {"warm_up", ColumnKind::Integer, "Warm-up",
         "How many warm-up runs came first. They are left out of all statistics."},
        {"p10", ColumnKind::Time, "p10", "The 10th percentile of the run times."},
        {"p50", ColumnKind::Time, "Median", "The median time of a run."},
        {"p90", ColumnKind::Time, "p90", "The 90th percentile of the run times."},
        {"inputs", ColumnKind::Text, "Inputs", "The shape and type of each input."},
        {"input_values", ColumnKind::Text, "Values",
         "Where the input values came from: made-up, files or test-case."},
        {"threads", ColumnKind::Integer, "Threads", "The size of the thread pool."},
        {"release", ColumnKind::Text, "Release", "The release of ExecuTorch."},
        {"device", ColumnKind::Text, "Device", "Its processor or model, and its system."},
        column::detail({"runner", ColumnKind::Text, "Runner", "What ran the program."}),
    }};
    for (const RecordedSeries& series : recordedSeries(profile, filter)) {
        const RecordingSetup& setup = series.setup;
        Row& row = table.rows.emplace_back();
        row.cells = cells(series.label, series.inputs.size, series.totals.size(), series.warmUps,
                          percentile(series.totals, 10), median(series.totals), percentile(series.totals, 90),
                          series.inputs.types, series.inputs.values, setup.threads, setup.release,
                          setup.device, setup.runner);
        row.subject.method = series.label;
    }
    return table;
}

}  // namespace

Report recordingReport() {
    return {"recording", "a method that etscope recorded, at one input size", recordingTable};
}

}  // namespace etscope
