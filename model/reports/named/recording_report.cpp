#include "model/base/statistics.h"
#include "model/queries/runs/recorded_series.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Table recordingTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{
        column::method(),
        {"size", ColumnKind::Integer, "Size", "The value that was given to the dynamic size."},
        {"runs", ColumnKind::Integer, "Runs", "The chosen runs."},
        {"warm_up", ColumnKind::Integer, "Warm-up", "The runs before them, which no figure counts."},
        {"p10", ColumnKind::Time, "p10", "A tenth of the runs took less."},
        {"p50", ColumnKind::Time, "Median", "Half of the runs took less."},
        {"p90", ColumnKind::Time, "p90", "A tenth of the runs took more."},
        {"inputs", ColumnKind::Text, "Inputs", "The shape and type of each input."},
        {"input_values", ColumnKind::Text, "Values", "Where they came from: made-up, files or test-case."},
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
    return {"recording", "a method that etscope recorded, at one size", recordingTable};
}

}  // namespace etscope
