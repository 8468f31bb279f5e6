#include "model/summary/flame_tree.h"

#include <map>
#include <utility>

#include "model/base/module_path.h"
#include "model/reports/columns.h"
#include "model/reports/operator_rows.h"

namespace etscope {
namespace {

using MethodAndModule = std::pair<std::string, std::string>;

Row flameRowOfModule(const Table& tree, const Table& modules, const Row& module) {
    const auto cell = [&](std::string_view name) { return modules.cell(module, name); };
    Row row{
        {cell("module"), Cell{}, cell("class"), Cell{}, cell("total"), cell("p50"), cell("share"), Cell{}},
        module.subject,
        module.marks,
        module.depth};
    for (Mark& mark : row.marks) {
        mark.column = tree.columnIndex("per_run");
    }
    return row;
}

std::map<MethodAndModule, std::vector<Row>> operatorsByModule(const Table& tree, const Profile& profile,
                                                              const Filter& filter) {
    std::map<MethodAndModule, std::vector<Row>> rows;
    for (const auto& workload : measure(profile, filter)) {
        for (const OperatorRow& op : operatorRows(profile, *workload, filter)) {
            const std::string module = filter.foldRepeats ? foldRepeats(op.module) : std::string(op.module);
            rows[{workload->label, module}].push_back(
                {cells(op.module, op.info->op, std::nullopt, op.info->backend, op.mean(), op.median(),
                       op.share(), op.info->kind),
                 op.subject(), op.marks(tree)});
        }
    }
    return rows;
}

}  // namespace

Table flameTree(const Table& modules, const Profile& profile, const Filter& filter) {
    Table tree{.columns = {column::module(), column::op(), modules.columns[modules.columnIndex("class")],
                           column::backend(), column::perRun(), column::median(), column::share(),
                           column::detail({"kind", ColumnKind::Text, "Kind"})},
               .scale = modules.scale};
    std::map<MethodAndModule, std::vector<Row>> operators = operatorsByModule(tree, profile, filter);
    for (const Row& module : modules.rows) {
        tree.rows.push_back(flameRowOfModule(tree, modules, module));
        for (Row& op : operators[{module.subject.method, module.subject.module.value_or("")}]) {
            op.depth = module.depth + 1;
            tree.rows.push_back(std::move(op));
        }
    }
    return tree;
}

}  // namespace etscope
