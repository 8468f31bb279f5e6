#include "model/summary/costliest_modules.h"

#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {

Table costliestModules(const Profile& profile, const Filter& filter) {
    Filter everyRow = filter;
    everyRow.text.clear();
    everyRow.top.reset();
    const Table tree = runReport("modules", profile, everyRow);
    const auto columnOf = [&](std::string_view name) { return tree.columns[tree.columnIndex(name)]; };
    const auto figure = [&](const Row& row, std::string_view name) {
        return numberIn(tree.cell(row, name)).value_or(0);
    };

    Table ranking{{column::module(), columnOf("class"), columnOf("self"), column::share()}, {}, tree.scale};
    double run = 0;
    for (const Row& row : tree.rows) {
        if (row.depth == 0) {
            run = figure(row, "total");
        } else if (const double self = figure(row, "self"); self > 0 && run > 0) {
            Row& ranked = ranking.rows.emplace_back(
                Row{{tree.cell(row, "module"), tree.cell(row, "class"), tree.cell(row, "self"), self / run},
                    row.subject});
            for (const Mark& mark : row.marks) {
                ranked.marks.push_back({ranking.columnIndex("self"), mark.kind, mark.reason});
            }
        }
    }
    ranking.sortDescending("self");
    narrow(ranking, filter);
    return ranking;
}

}  // namespace etscope
