#include "model/compare/pull_request.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/compare/verdict.h"
#include "model/text/display.h"
#include "model/text/escape.h"
#include "model/writers/readable_tables.h"

namespace etscope {
namespace {

void keepLargestMoves(Table& table, std::size_t count) {
    const std::size_t delta = table.columnIndex("delta");
    std::vector<std::size_t> order(table.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) {
        return std::abs(*numberIn(table.rows[row].cells[delta]));
    });
    order.resize(std::min(count, order.size()));
    std::ranges::sort(order);
    std::vector<Row> kept;
    kept.reserve(order.size());
    for (const std::size_t row : order) {
        kept.push_back(std::move(table.rows[row]));
    }
    table.rows = std::move(kept);
}

}  // namespace

void writeForPullRequest(const Comparison& comparison, Table table, std::size_t maxRows, double minimumChange,
                         std::ostream& out) {
    for (const MethodPair& pair : comparison.methods) {
        out << "- **" << markdownText(printable(describe(pair, comparison.scale))) << "**\n";
    }
    const std::int64_t allRows = std::ssize(table.rows);
    keepLargestMoves(table, maxRows);
    table = withoutDetails(std::move(table));
    out << '\n';
    writeMarkdown(table, out);
    if (std::ssize(table.rows) < allRows) {
        out << "\nLeft out: " << formatCount(allRows - std::ssize(table.rows), "row")
            << " that moved less.\n";
    }
    for (const Diagnostic& diagnostic : comparison.diagnostics) {
        out << "\n> **Warning:** " << markdownText(printable(diagnostic.message)) << '\n';
    }
    const std::string legend = markLegend(table);
    out << "\n<sub>" << describeVerdicts(minimumChange)
        << (legend.empty() ? "" : " (" + markdownText(legend) + ")") << "</sub>\n";
}

}  // namespace etscope
