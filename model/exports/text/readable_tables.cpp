#include "model/exports/text/readable_tables.h"

#include <algorithm>
#include <cctype>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/reports/table/cell_text.h"

namespace etscope {
namespace {

/// A longer cell does not widen its column: it pushes the rest of its own line to the right.
constexpr std::size_t kWidestColumn = 56;

std::string readableText(const Table& table, const Row& row, std::size_t column) {
    const Cell& cell = row.cells[column];
    std::string text;
    if (const auto* ticks = std::get_if<FractionalTicks>(&cell);
        ticks != nullptr && wordsInstead(row, column) == nullptr) {
        for (const Mark& mark : row.marks) {
            text += mark.column == column ? markSign(mark.kind) : "";
        }
        return text + formatNumber(table.scale.inDisplayUnit(*ticks));
    }
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? "true" : "false";
    }
    return printable(displayText(table, row, column));
}

bool alignsRight(const Column& column) {
    return column.kind != ColumnKind::Text && column.kind != ColumnKind::Boolean;
}

}  // namespace

std::string markdownText(std::string_view text) {
    const auto isWordPart = [&](std::size_t i) {
        return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
    };
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '<' || c == '>' || c == '&') {
            escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
            continue;
        }
        // An underscore within a word is no emphasis.
        const bool isMarkup = std::string_view("\\|`*[]~$").find(c) != text.npos ||
                              (c == '_' && !(isWordPart(i - 1) && isWordPart(i + 1)));
        escaped += isMarkup ? "\\" : "";
        escaped += c;
    }
    return escaped;
}

std::string markLegend(const Table& table) {
    constexpr std::array kMeanings{"at least: it may also have a part in time that cannot be split",
                                   "inferred", "estimated",
                                   "at most: computed at the upper bound of a dynamic size"};
    std::string legend;
    for (const Mark::Kind kind :
         {Mark::Kind::AtLeast, Mark::Kind::Inferred, Mark::Kind::Estimated, Mark::Kind::AtMost}) {
        if (table.hasMark(kind)) {
            legend += legend.empty() ? "" : "; ";
            legend += std::string(markSign(kind)) + " " + kMeanings[static_cast<std::size_t>(kind)];
        }
    }
    return legend;
}

Table withoutDetails(Table table) {
    for (std::size_t column = table.columns.size(); column-- > 0;) {
        if (!table.columns[column].detail) {
            continue;
        }
        const auto position = static_cast<std::ptrdiff_t>(column);
        table.columns.erase(table.columns.begin() + position);
        for (Row& row : table.rows) {
            row.cells.erase(row.cells.begin() + position);
            std::erase_if(row.marks, [&](const Mark& mark) { return mark.column == column; });
            for (Mark& mark : row.marks) {
                mark.column -= mark.column > column ? 1 : 0;
            }
        }
    }
    return table;
}

void writeAligned(const Table& table, std::ostream& out) {
    std::vector<std::string> lines(table.rows.size() + 1);
    std::vector<std::string> texts(lines.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (table.columns[column].detail) {
            continue;
        }
        std::size_t width = 0;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            texts[line] = line == 0 ? printable(table.header(column))
                                    : readableText(table, table.rows[line - 1], column);
            width = std::max(width, std::min(characterCount(texts[line]), kWidestColumn));
        }
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string padding(width - std::min(width, characterCount(texts[line])), ' ');
            lines[line] += alignsRight(table.columns[column]) ? padding + texts[line] : texts[line] + padding;
            lines[line] += "  ";
        }
    }
    for (const std::string& line : lines) {
        out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
    if (const std::string legend = markLegend(table); !legend.empty()) {
        out << "(" << legend << ")\n";
    }
}

void writeMarkdown(const Table& table, std::ostream& out) {
    std::string rule;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        out << "| " << markdownText(printable(table.header(column))) << ' ';
        rule += alignsRight(table.columns[column]) ? "| ---: " : "| --- ";
    }
    out << "|\n" << rule << "|\n";
    for (const Row& row : table.rows) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            out << "| " << markdownText(readableText(table, row, column)) << ' ';
        }
        out << "|\n";
    }
}

}  // namespace etscope
