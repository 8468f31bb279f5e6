#include <map>

#include "model/queries/time/operator_rows.h"
#include "model/queries/time/time_series.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

struct OpTypeTimes {
    TimeSeries times;
    std::optional<double> callsPerRun;
    int operators = 0;
    bool estimated = false;
    OperatorKind kind = OperatorKind::Kernel;
};

void addOpTypes(Table& table, const Workload& workload, const std::vector<OperatorRow>& rows,
                const Progress& progress) {
    std::map<std::pair<std::string, std::string>, OpTypeTimes> types;
    for (const OperatorRow& row : rows) {
        progress.stopIfCancelled();
        OpTypeTimes& type =
            types
                .try_emplace({row.info->op, row.info->backend}, OpTypeTimes{TimeSeries(workload.runs.size())})
                .first->second;
        ++type.operators;
        type.kind = row.info->kind;
        type.estimated = type.estimated || row.info->estimated;
        if (row.times != nullptr) {
            type.times.add(row.times->perRun);
            type.callsPerRun = type.callsPerRun.value_or(0) + *row.callsPerRun();
        }
    }
    for (const auto& [key, type] : types) {
        progress.stopIfCancelled();
        const std::optional<FractionalTicks> mean = type.times.mean();
        Row row{cells(workload.label, key.first, key.second, type.callsPerRun, mean, type.times.median(),
                      mean ? workload.share(*mean) : std::nullopt, type.operators, type.kind),
                {.method = workload.label, .opType = key.first}};
        if (type.estimated) {
            row.marks = {column::estimateMark(table.columnIndex("per_run")),
                         column::estimateMark(table.columnIndex("p50"))};
        }
        table.rows.push_back(std::move(row));
    }
}

Table opTypesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        column::op(),
        column::backend(),
        column::callsPerRun(),
        column::perRun(),
        column::median(),
        column::share(),
        {"operators", ColumnKind::Integer, "Operators", "How many rows of the operators report it sums."},
        column::detail({"kind", ColumnKind::Text, "Kind", "As in the operators report."}),
    }};
    for (const auto& workload : measure(profile, filter, progress)) {
        addOpTypes(table, *workload, operatorRows(profile, *workload, filter), progress);
    }
    table.sortDescending("per_run");
    return table;
}

}  // namespace

Report opTypesReport() {
    return {"op-types", "an operator type on one backend", opTypesTable};
}

}  // namespace etscope
