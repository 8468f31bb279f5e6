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
        {"op", ColumnKind::Text, "Operator", "The operator, as the ETRecord's graph names it."},
        {"delegated", ColumnKind::Integer, "Delegated", "How many of its nodes were delegated to a backend."},
        {"not_delegated", ColumnKind::Integer, "Not delegated",
         "How many of its nodes run as CPU kernels, or were removed by lowering."},
        {"preserved", ColumnKind::Boolean, "Kept whole", "An ATen operator that export did not decompose."},
        {"undecided", ColumnKind::Integer, "Undecided",
         "How many of its nodes cannot be placed: they have no debug handle, or share one with a node that "
         "runs on the CPU or was removed by lowering."},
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
                                     "A kernel that shares a node's debug handle is assumed to be a dtype "
                                     "conversion. Open the .pte to be sure."});
            }
        }
    }
    table.sortDescending("not_delegated");
    return table;
}

}  // namespace

Report delegationReport() {
    return {"delegation", "an operator type in the ETRecord's graph", delegationTable};
}

}  // namespace etscope
