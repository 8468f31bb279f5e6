#include "model/exports/html/html_parts.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/exports/text/readable_tables.h"
#include "model/reports/table/cell_text.h"

namespace etscope {
namespace {

constexpr std::string_view kStyle = R"css(
:root{color-scheme:light dark;--page:#fff;--text:#1d2126;--muted:#5d646d;--rule:#dde0e4;--warn:#9a5b00;
--plain:#7a72c4;--kernel:#e69f00;--overhead:#9a9ea5;--backend0:#0072b2;--backend1:#009e73;--backend2:#cc79a7;
--bar:#7a72c438}
@media(prefers-color-scheme:dark){:root{--page:#1b1d21;--text:#e4e6e9;--muted:#a0a6ae;--rule:#383c43;
--warn:#e8b04a;--plain:#968fdc;--kernel:#e8a82a;--overhead:#7c828b;--backend0:#3d9bdc;--backend1:#23b58c;
--backend2:#d48ab4;--bar:#968fdc50}}
body{max-width:70rem;margin:2rem auto;padding:0 1rem;background:var(--page);color:var(--text);
font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:1.6rem;margin-bottom:.2rem}h2{margin:2.5rem 0 .2rem;padding-top:1rem;border-top:1px solid var(--rule)}
h3{font-size:1rem;margin:1.6rem 0 .4rem}p{margin:.3rem 0}.note{color:var(--muted);font-size:.87rem}
.warning b{color:var(--warn)}.wide,pre{overflow-x:auto}
.advice{border-left:3px solid var(--rule);padding-left:12px;margin:12px 0}.advice p{margin:4px 0}
table{border-collapse:collapse;font-size:.87rem;font-variant-numeric:tabular-nums;overflow-wrap:normal}
th,td{padding:.22rem .6rem;border-bottom:1px solid var(--rule);text-align:left;white-space:nowrap}
th{color:var(--muted);font-weight:600}.n{text-align:right}.long{white-space:normal;min-width:14rem}
.share{min-width:5rem;background:linear-gradient(var(--bar),var(--bar)) no-repeat left/var(--w) 70%}
svg{display:block;width:100%;max-width:900px;height:auto;font-size:12px}svg text{fill:var(--muted)}
.key{display:inline-block;width:.75em;height:.75em;margin-right:.35em;border-radius:2px}
.legend span{margin-right:1.2rem;white-space:nowrap}
)css";

std::string htmlCell(const Table& table, const Row& row, std::size_t column) {
    const Column& shown = table.columns[column];
    std::string attributes = shown.kind == ColumnKind::Text ? "" : " class=n";
    if (const std::optional<double> share = numberIn(row.cells[column]);
        share && shown.kind == ColumnKind::Share) {
        attributes =
            fmt::format(R"( class="n share" style="--w:{:.1f}%")", std::clamp(*share, 0.0, 1.0) * 100);
    } else if (shown.name == "shapes") {
        attributes = " class=long";
    } else if (shown.name == "module" && row.depth > 0) {
        attributes = fmt::format(R"( style="padding-left:{}em")", 1 + std::min(row.depth, 16));
    }
    const auto mark = std::ranges::find(row.marks, column, &Mark::column);
    if (mark != row.marks.end()) {
        attributes += fmt::format(R"( title="{}")", htmlText(mark->reason));
    }
    return fmt::format("<td{}>{}</td>", attributes, htmlText(displayText(table, row, column)));
}

bool isBlank(const Table& table, std::size_t column) {
    return std::ranges::all_of(table.rows, [&](const Row& row) {
        return row.cells[column] == Cell() || row.cells[column] == Cell(std::string());
    });
}

}  // namespace

std::string htmlText(std::string_view text, std::size_t limit) {
    return escapeHtml(printable(shortened(validUtf8(text), limit)));
}

std::string htmlCode(std::string_view code) {
    std::istringstream lines{std::string(code)};
    std::string block = "<pre>";
    for (std::string line; std::getline(lines, line);) {
        block += htmlText(line) + '\n';
    }
    return block + "</pre>\n";
}

std::string htmlTable(std::string_view heading, Table table, std::size_t maxRows,
                      std::initializer_list<std::string_view> hidden) {
    const std::int64_t allRows = std::ssize(table.rows);
    if (allRows == 0) {
        return {};
    }
    table.rows.resize(std::min(table.rows.size(), maxRows));
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        Column& column = table.columns[i];
        column.detail = column.detail || std::ranges::count(hidden, column.name) > 0 || isBlank(table, i);
    }
    table = withoutDetails(std::move(table));

    std::string html = fmt::format("<h3>{}</h3>\n<div class=wide><table>\n<tr>", htmlText(heading));
    for (const Column& column : table.columns) {
        html += fmt::format(R"(<th{} title="{}">{}</th>)", column.kind == ColumnKind::Text ? "" : " class=n",
                            htmlText(column.help), htmlText(column.title));
    }
    for (const Row& row : table.rows) {
        html += "</tr>\n<tr>";
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            html += htmlCell(table, row, column);
        }
    }
    std::string note = markLegend(table);
    if (std::ssize(table.rows) < allRows) {
        note = fmt::format("Showing {} of {}. {}", table.rows.size(), formatCount(allRows, "row"), note);
    }
    return html + "</tr>\n</table></div>\n" +
           (note.empty() ? "" : "<p class=note>" + htmlText(note) + "</p>\n");
}

std::string htmlOpening(std::string_view title) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
                       htmlText(title), kStyle);
}

std::string_view htmlClosing() {
    return "</body>\n</html>\n";
}

}  // namespace etscope
