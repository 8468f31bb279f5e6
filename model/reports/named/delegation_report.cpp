#include <set>

#include "model/queries/graph/node_fates.h"
#include "model/queries/time/workload.h"
#include "model/records/operators/aten_ops.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Table delegationTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"op", ColumnKind::Text, "Operator", "The type of node in the record's graph."},
        {"delegated", ColumnKind::Integer, "Delegated", "The nodes that a backend took."},
        {"not_delegated", ColumnKind::Integer, "Not delegated",
         "The nodes that run on the CPU, or that lowering removed."},
        {"preserved", ColumnKind::Boolean, "Kept whole", "An ATen operator that export did not decompose."},
        {"undecided", ColumnKind::Integer, "Undecided",
         "Nodes without a debug handle, or whose handle does not tell them from one that a kernel runs or "
         "that lowering removed."},
    }};
    std::set<MethodId> listed;
    for (const RunGroup& group : groupRuns(profile, filter)) {
        progress.stopIfCancelled();
        if (!listed.insert(group.method).second) {
            continue;
        }
        for (const auto& [op, fates] : nodeFates(profile, group.method, filter.module.value_or(""))) {
            Row& row = table.rows.emplace_back(
                Row{cells(profile.catalog().methods[group.method].name, op, fates.delegated,
                          fates.notDelegated, isPreservedOp(op), fates.undecided),
                    {.method = group.label}});
            if (fates.inferred) {
                row.marks.push_back({table.columnIndex("delegated"), Mark::Kind::Inferred,
                                     "A kernel that shares a node's handle is taken to be a type conversion. "
                                     "The program would tell."});
            }
        }
    }
    table.sortDescending("not_delegated");
    return table;
}

}  // namespace

Report delegationReport() {
    return {"delegation", "an operator type in the record's graph", delegationTable};
}

}  // namespace etscope
