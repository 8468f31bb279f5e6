#include "model/reports/derived/costliest_modules.h"

#include <utility>

#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

double figureOf(const Table& tree, const Row& row, std::string_view column) {
    return numberIn(tree.cell(row, column)).value_or(0);
}

/// For each row, whether more of its total is inferred than its children account for.
std::vector<bool> hasInferredSelfTime(const Table& tree) {
    constexpr double kRoundingError = 1e-9;
    std::vector<bool> inferred(tree.rows.size());
    // Going backwards, these are the sums over the rows seen since the last shallower one.
    std::vector<double> sumAtDepth;
    for (std::size_t at = tree.rows.size(); at-- > 0;) {
        const Row& row = tree.rows[at];
        const double total = figureOf(tree, row, "inferred");
        sumAtDepth.resize(row.depth + 2);
        inferred[at] = total - std::exchange(sumAtDepth.back(), 0) > total * kRoundingError;
        sumAtDepth[row.depth] += total;
    }
    return inferred;
}

}  // namespace

Table costliestModules(const Profile& profile, const Filter& filter, const Progress& progress) {
    Filter everyRow = filter;
    everyRow.text.clear();
    everyRow.top.reset();
    const Table tree = runReport("modules", profile, everyRow, progress);
    const std::vector<bool> inferred = hasInferredSelfTime(tree);
    const auto columnOf = [&](std::string_view name) { return tree.columns[tree.columnIndex(name)]; };

    Table ranking{{column::module(), columnOf("class"), columnOf("self"), column::share()}, {}, tree.scale};
    double run = 0;
    for (std::size_t at = 0; at < tree.rows.size(); ++at) {
        const Row& row = tree.rows[at];
        if (row.depth == 0) {
            run = figureOf(tree, row, "total");
        } else if (const double self = figureOf(tree, row, "self"); self > 0 && run > 0) {
            Row& ranked = ranking.rows.emplace_back(
                Row{{tree.cell(row, "module"), tree.cell(row, "class"), tree.cell(row, "self"), self / run},
                    row.subject});
            for (const Mark& mark : row.marks) {
                if (mark.kind != Mark::Kind::Inferred || inferred[at]) {
                    ranked.marks.push_back({ranking.columnIndex("self"), mark.kind, mark.reason});
                }
            }
        }
    }
    ranking.sortDescending("self");
    narrow(ranking, filter);
    return ranking;
}

}  // namespace etscope
