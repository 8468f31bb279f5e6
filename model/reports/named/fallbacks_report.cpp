#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_fates.h"
#include "model/queries/graph/refusals.h"
#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// Whether they ran or not.
std::set<InstructionId> delegateCallsOf(const Catalog& catalog, const Workload& workload) {
    std::set<InstructionId> calls;
    const auto note = [&](const OperatorInfo& op) {
        if (op.kind == OperatorKind::Delegate && op.instruction) {
            calls.insert(*op.instruction);
        }
    };
    for (const auto& [key, instruction] : catalog.instructions) {
        if (key.first == workload.method) {
            note(catalog.operators[instruction.op]);
        }
    }
    for (const OperatorTimes& times : workload.operators) {
        note(catalog.operators[times.op]);
    }
    return calls;
}

Table fallbacksTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::instruction(),
        column::op(),
        column::module(),
        column::shapes(),
        column::perRun(),
        column::share(),
        {"splits", ColumnKind::Boolean, "Splits",
         "It lies between two delegate calls, which might otherwise be one."},
        column::median(),
        column::source(),
        column::detail({"preserved", ColumnKind::Boolean, "Kept whole",
                        "Export preserved its operator from decomposition, for a backend to handle."}),
        column::detail(
            {"node", ColumnKind::Text, "Graph node",
             "The node in the ETRecord's graph that it runs. Empty if the files do not show which."}),
        column::detail(
            {"arguments", ColumnKind::Text, "Arguments", "That node's arguments other than tensors."}),
        column::detail({"original_op", ColumnKind::Text, "Original op",
                        "The operator that your code called, before export decomposed it."}),
        {"reason", ColumnKind::Text, "Reason",
         "Why it was not delegated, according to the partitioner's rules or its log."},
        {"detail", ColumnKind::Text, "Detail", "The reason in words, with the actual value."},
    }};
    for (const auto& workload : measure(profile, filter, progress)) {
        const std::set<InstructionId> calls = delegateCallsOf(profile.catalog(), *workload);
        if (calls.empty()) {
            continue;
        }
        for (const OperatorRow& row : operatorRows(profile, *workload, filter)) {
            const OperatorInfo& op = *row.info;
            if (op.kind != OperatorKind::Kernel) {
                continue;
            }
            const bool splits = op.instruction > *calls.begin() && op.instruction < *calls.rbegin();
            const NodeRow* node = graphNodes(profile, op.method).find(op.node);
            const ArgumentList arguments = node != nullptr ? argumentsOf(profile, *node) : ArgumentList();
            progress.stopIfCancelled();
            const Refusal refusal = refusalOf(profile, row.id);
            table.rows.push_back(
                {cells(workload->label, op.instruction, op.op, row.module, op.shapes, row.mean(), row.share(),
                       splits, row.median(), op.source, runsPreservedOp(profile, op),
                       node != nullptr ? node->name : "",
                       fmt::to_string(fmt::join(formatScalarArguments(arguments), ", ")), refusal.originalOp,
                       std::string(nameOf(refusal.reason)), refusal.detail),
                 row.subject()});
        }
    }
    table.sortDescending("per_run");
    return table;
}

}  // namespace

Report fallbacksReport() {
    return {"fallbacks", "an operator left on the CPU in a method that has delegates", fallbacksTable};
}

}  // namespace etscope
