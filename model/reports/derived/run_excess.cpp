#include "model/reports/derived/run_excess.h"

#include <algorithm>

#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

std::vector<Column> excessColumns() {
    return {column::op(),
            {"per_run", ColumnKind::Time, "This run", "Its time in this run."},
            column::median(),
            {"excess", ColumnKind::Time, "Over median",
             "How much longer it took in this run than it usually does."},
            {"share", ColumnKind::Share, "Share of run", "Its time as a fraction of this run."},
            column::module(),
            column::backend(),
            column::instruction()};
}

Row excessRow(const Table& table, const OperatorRow& op, std::size_t run) {
    const FractionalTicks own = fractional(op.times->perRun[run]);
    const double total = fractional(op.workload->totals[run]).count;
    Row row{cells(op.info->op, own, op.times->median, FractionalTicks{own.count - op.times->median.count},
                  total > 0 ? std::optional(own.count / total) : std::nullopt, op.module, op.info->backend,
                  op.info->instruction),
            op.subject(), column::operatorMarks(*op.info, table)};
    row.subject.block = op.workload->runs[run];
    return row;
}

/// The chosen runs make the best yardstick, as long as there are others than this one.
std::shared_ptr<const Workload> yardstickFor(const Profile& profile, Filter filter, const Block& block,
                                             const Progress& progress) {
    filter.method = block.label;
    for (const Filter& choice : {filter, Filter{.method = block.label}}) {
        for (const auto& workload : measure(profile, choice, progress)) {
            if (std::ranges::binary_search(workload->runs, block.id) &&
                (workload->runs.size() > 1 || !choice.runs)) {
                return workload;
            }
        }
    }
    return nullptr;
}

}  // namespace

Table runExcess(const Profile& profile, const Filter& filter, BlockId block, const Progress& progress) {
    Table table{.columns = excessColumns(), .scale = profile.timeScale()};
    if (!profile.blocks().contains(block) || profile.blocks()[block].kind != BlockKind::Run) {
        return table;
    }
    if (const auto workload = yardstickFor(profile, filter, profile.blocks()[block], progress)) {
        const std::size_t run = std::ranges::lower_bound(workload->runs, block) - workload->runs.begin();
        for (const OperatorRow& op : operatorRows(profile, *workload, filter)) {
            table.rows.push_back(excessRow(table, op, run));
        }
    }
    table.sortDescending("per_run");
    table.sortDescending("excess");
    narrow(table, filter);
    return table;
}

}  // namespace etscope
