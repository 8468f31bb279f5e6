#include "model/reports/derived/flame_tree.h"

#include <map>
#include <utility>

#include "model/base/module_path.h"
#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Row flameRowOfModule(const Table& tree, const Table& modules, const Row& module) {
    const auto cell = [&](std::string_view name) { return modules.cell(module, name); };
    Row row{
        {cell("module"), Cell{}, cell("class"), Cell{}, cell("total"), cell("p50"), cell("share"), Cell{}},
        module.subject,
        module.marks,
        module.depth};
    std::erase_if(row.marks, [&](const Mark& mark) { return mark.column != modules.columnIndex("total"); });
    for (Mark& mark : row.marks) {
        mark.column = tree.columnIndex("per_run");
    }
    return row;
}

std::map<std::string, std::vector<Row>> operatorsByModule(const Table& tree, const Profile& profile,
                                                          const Workload& workload, const Filter& filter) {
    std::map<std::string, std::vector<Row>> rows;
    for (const OperatorRow& op : operatorRows(profile, workload, filter)) {
        rows[filter.foldRepeats ? foldRepeats(op.module) : std::string(op.module)].push_back(
            {cells(op.module, op.info->op, std::nullopt, op.info->backend, op.mean(), op.median(), op.share(),
                   op.info->kind),
             op.subject(), column::operatorMarks(*op.info, tree)});
    }
    return rows;
}

}  // namespace

FlameTree flameTree(const Table& modules, const Profile& profile, const Filter& filter,
                    const Progress& progress) {
    const auto workloads = measure(profile, filter, progress);
    if (workloads.empty()) {
        return {};
    }
    FlameTree flame{.search = filter.text, .parts = timeByBackend(profile.catalog(), *workloads.front())};
    Table& tree = flame.table;
    tree.columns = {column::module(),
                    column::op(),
                    modules.columns[modules.columnIndex("class")],
                    column::backend(),
                    column::perRun(),
                    column::median(),
                    column::share(),
                    column::detail({"kind", ColumnKind::Text, "Kind"})};
    tree.scale = modules.scale;
    auto operators = operatorsByModule(tree, profile, *workloads.front(), filter);
    const std::vector<bool> foundModules = rowsWithWords(modules, filter.text);
    const auto foundOperators =
        filter.text.empty() ? std::set<OperatorId>() : listedOperators(profile, filter, progress);
    for (std::size_t position = 0; const Row& module : modules.rows) {
        tree.rows.push_back(flameRowOfModule(tree, modules, module));
        flame.found.push_back(foundModules[position++]);
        for (Row& op : operators[module.subject.module.value_or("")]) {
            op.depth = module.depth + 1;
            flame.found.push_back(op.subject.op && foundOperators.contains(*op.subject.op));
            tree.rows.push_back(std::move(op));
        }
    }
    return flame;
}

}  // namespace etscope
