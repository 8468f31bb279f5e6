#include "model/queries/graph/graph_nodes.h"
#include "model/queries/time/workload.h"
#include "model/queries/work/delegate_buffers.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/reports/work_columns.h"

namespace etscope {
namespace {

Row delegateMemoryRow(const Profile& profile, const std::string& label, OperatorId id,
                      const LiveActivations& live) {
    const Catalog& catalog = profile.catalog();
    const OperatorInfo& call = catalog.operators[id];
    const std::string& module = catalog.modules[call.module].path;
    Row row{cells(label, call.instruction, call.backend, module),
            {.method = label, .op = id, .instruction = call.instruction, .module = module}};
    appendTally(row, live.peakBytes);
    if (live.peakBytes.known()) {
        row.marks.push_back({row.cells.size() - 1, Mark::Kind::Estimated,
                             "Estimated from the graph. The backend may fuse more, or keep scratch space."});
    }
    const NodeRow* peak = graphNodes(profile, call.method).find(live.peakNode);
    const bool hasModule = peak != nullptr && peak->module && catalog.modules.contains(*peak->module);
    row.cells.push_back(peak != nullptr ? toCell(peak->op) : Cell());
    row.cells.push_back(hasModule ? toCell(catalog.modules[*peak->module].path) : Cell());
    return row;
}

Table delegateMemoryTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::instruction(),
        column::backend(),
        {"module", ColumnKind::Text, "Module", "The innermost module that contains all of its nodes."},
        {"estimated_live_bytes", ColumnKind::ByteCount, "Activations",
         "An estimate of the peak memory of the activations inside the delegate, on top of the planned "
         "arenas."},
        {"peak_op", ColumnKind::Text, "Peak at", "The node at which the peak is first reached."},
        {"peak_module", ColumnKind::Text, "Peak in", "That node's module."},
    }};
    const Catalog& catalog = profile.catalog();
    for (const RunGroup& group : groupRuns(profile, filter)) {
        for (const auto& [instruction, live] : delegateBuffers(profile, group.method, progress).calls) {
            const OperatorId call = catalog.instructions.at({group.method, instruction}).op;
            if (passes(catalog, catalog.operators[call], filter)) {
                table.rows.push_back(delegateMemoryRow(profile, group.label, call, live));
            }
        }
    }
    table.sortDescending("estimated_live_bytes");
    return table;
}

}  // namespace

Report delegateMemoryReport() {
    return {"delegate-memory", "a delegate call, with an estimate of the activations inside it",
            delegateMemoryTable};
}

}  // namespace etscope
