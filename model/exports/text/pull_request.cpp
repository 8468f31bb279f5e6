#include "model/exports/text/pull_request.h"

#include <algorithm>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/exports/text/readable_tables.h"
#include "model/queries/compare/recorded_sides.h"
#include "model/queries/compare/verdict.h"
#include "model/reports/table/largest_rows.h"

namespace etscope {

void writeForPullRequest(const Comparison& comparison, Table table, std::size_t maxRows, double minimumChange,
                         Wording wording, std::ostream& out) {
    for (const MethodPair& pair : comparison.methods) {
        out << "- **" << markdownText(printable(describe(pair, comparison.scale))) << "**\n";
    }
    const std::int64_t allRows = std::ssize(table.rows);
    moveLargestFirst(table, "delta", maxRows);
    table.rows.resize(std::min(table.rows.size(), maxRows));
    table = withoutDetails(std::move(table));
    out << '\n';
    writeMarkdown(table, out);
    if (std::ssize(table.rows) < allRows) {
        out << "\nLeft out: " << formatCount(allRows - std::ssize(table.rows), "row")
            << " that changed less.\n";
    }
    for (const std::string& sentence : describeRecordedSides(comparison.methods)) {
        out << '\n' << markdownText(printable(sentence)) << '\n';
    }
    for (const Diagnostic& diagnostic : comparison.diagnostics) {
        out << "\n> **Warning:** " << markdownText(printable(diagnostic.message(wording))) << '\n';
    }
    const std::string legend = markLegend(table);
    out << "\n<sub>" << describeVerdicts(minimumChange)
        << (legend.empty() ? "" : " (" + markdownText(legend) + ")") << "</sub>\n";
}

}  // namespace etscope
