#include "model/reports/named/operators_report.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "model/base/parallel.h"
#include "model/base/task.h"
#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/work_columns.h"

namespace etscope {
namespace {

constexpr std::size_t kStepsPerOperatorRow = 100;

/// Costliest first, and without the cells of work.
void fillOperatorRows(std::vector<OperatorRow>& rows, Table& table, const Progress& progress) {
    std::ranges::stable_sort(rows, std::greater{}, &OperatorRow::mean);
    table.rows.resize(rows.size());
    forEachIndex(rows.size(), kStepsPerOperatorRow, [&](std::size_t position) {
        progress.stopIfCancelled();
        const OperatorRow& row = rows[position];
        const OperatorInfo& op = *row.info;
        Row& filled = table.rows[position];
        filled.cells.reserve(table.columns.size());
        appendCells(filled.cells, row.workload->label, op.kind, op.instruction, op.delegateId, op.op,
                    op.backend, row.module, op.attribution, row.callsPerRun(), row.mean(), row.median(),
                    row.share(), op.shapes, op.source, column::handleList(op.handles), op.inserted,
                    op.estimated, op.note);
        filled.subject = row.subject();
        filled.marks = column::operatorMarks(op, table);
    });
}

Table operatorsTable(const Profile& profile, const Filter& filter, bool withWork, const Progress& progress) {
    Table table{{
        column::method(),
        column::detail(
            {"kind", ColumnKind::Text, "Kind",
             "A CPU kernel, an operator inside a delegate, the rest of a delegate call, or overhead."}),
        column::instruction(),
        column::delegateId(),
        column::op(),
        column::backend(),
        column::module(),
        column::detail({"attribution", ColumnKind::Text, "Attribution",
                        "How its module is known: recorded in the files, shared by several modules, "
                        "inferred, or none."}),
        column::detail(column::callsPerRun()),
        column::perRun(),
        column::median(),
        column::share(),
        column::shapes(),
        column::source(),
        column::debugHandles(),
        column::detail({"inserted", ColumnKind::Boolean, "Inserted",
                        "The backend added it, for example to change a tensor's layout."}),
        column::detail(
            {"estimated", ColumnKind::Boolean, "Estimated", "Its time is the backend's estimate."}),
        column::detail({"note", ColumnKind::Text, "Note", "What else is known about it."}),
    }};
    const auto workloads = measure(profile, filter, progress);
    table.scale = profile.timeScale();
    if (withWork) {
        table.columns.insert(table.columns.end(), {column::macs(), column::gflops(), column::ioBytes()});
    }
    std::vector<OperatorRow> rows;
    for (const auto& workload : workloads) {
        std::ranges::copy(operatorRows(profile, *workload, filter), std::back_inserter(rows));
    }
    // The rows need nothing more of the profile, so they are filled while their work is counted.
    std::future<void> filling = startTask([&] { fillOperatorRows(rows, table, progress); });
    std::map<const Workload*, std::shared_ptr<const MethodWork>> works;
    for (const auto& workload : workloads) {
        if (withWork && isListed(profile, *workload, filter)) {
            works[workload.get()] = methodWork(profile, *workload, progress);
        }
    }
    filling.get();
    forEachIndex(withWork ? rows.size() : 0, kStepsPerOperatorRow, [&](std::size_t position) {
        const OperatorRow& row = rows[position];
        appendWork(table.rows[position], works.at(row.workload)->of(row.id), row.median(),
                   row.info->estimated, table.scale);
    });
    return table;
}

Table operatorsWithWork(const Profile& profile, const Filter& filter, const Progress& progress) {
    return operatorsTable(profile, filter, true, progress);
}

}  // namespace

Table operatorTimesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table = operatorsTable(profile, filter, false, progress);
    narrow(table, filter);
    return table;
}

Report operatorsReport() {
    return {"operators", "a CPU kernel, an operator in a delegate, or the time left over in a call or run",
            operatorsWithWork};
}

}  // namespace etscope
