#include "model/summary/run_excess.h"

#include <algorithm>

#include "model/reports/report.h"

namespace etscope {
namespace {

std::vector<Column> excessColumns() {
    return {{"op", ColumnKind::Text, "Operator"},
            {"in_run", ColumnKind::Time, "This run", "Its time in this run."},
            {"p50", ColumnKind::Time, "Median", "Its median over the method's runs."},
            {"excess", ColumnKind::Time, "Excess", "How much longer it took in this run than its median."},
            {"share", ColumnKind::Share, "Share of run", "Its part of this run."},
            {"module", ColumnKind::Text, "Module"},
            {"instruction", ColumnKind::Integer, "Instruction"}};
}

Row excessRow(const Catalog& catalog, const Workload& workload, const OperatorTimes& times, std::size_t run) {
    const OperatorInfo& op = catalog.operators[times.op];
    const std::string& module = catalog.modules[op.module].path;
    const double inRun = fractional(times.perRun[run]).count;
    const double total = fractional(workload.totals[run]).count;
    Row row{
        .cells = cells(op.op, times.perRun[run], times.median, FractionalTicks{inRun - times.median.count},
                       total > 0 ? std::optional(inRun / total) : std::nullopt, module, op.instruction),
        .subject = {.method = workload.label,
                    .op = times.op,
                    .instruction = op.instruction,
                    .module = module,
                    .block = workload.runs[run]}};
    if (op.estimated) {
        row.marks.push_back({1, Mark::Kind::Estimated, "The backend's estimate, not a measurement."});
    }
    if (op.attribution == Attribution::Inferred) {
        row.marks.push_back({5, Mark::Kind::Inferred, "Inferred from the order of the backend's events."});
    }
    return row;
}

/// The chosen runs make the best yardstick, as long as there are others than this one.
std::shared_ptr<const Workload> yardstickFor(const Profile& profile, Filter filter, const Block& block) {
    filter.method = block.label;
    for (const Filter& choice : {filter, Filter{.method = block.label}}) {
        for (const auto& workload : measure(profile, choice)) {
            if (std::ranges::binary_search(workload->runs, block.id) &&
                (workload->runs.size() > 1 || !choice.runs)) {
                return workload;
            }
        }
    }
    return nullptr;
}

}  // namespace

Table runExcess(const Profile& profile, const Filter& filter, BlockId block) {
    Table table{.columns = excessColumns(), .scale = profile.timeScale()};
    if (!profile.blocks().contains(block) || profile.blocks()[block].kind != BlockKind::Run) {
        return table;
    }
    if (const auto workload = yardstickFor(profile, filter, profile.blocks()[block])) {
        const std::size_t run = std::ranges::lower_bound(workload->runs, block) - workload->runs.begin();
        for (const OperatorTimes& times : workload->operators) {
            if (passes(profile.catalog(), profile.catalog().operators[times.op], filter)) {
                table.rows.push_back(excessRow(profile.catalog(), *workload, times, run));
            }
        }
    }
    table.sortDescending("excess");
    narrow(table, filter);
    return table;
}

}  // namespace etscope
