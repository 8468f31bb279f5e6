#include "model/exports/text/python_formats.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/exports/text/table_writer.h"

namespace etscope {
namespace {

std::string gridText(const Cell& cell) {
    if (const auto* real = std::get_if<double>(&cell)) {
        return fmt::format("{:g}", *real);
    }
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return std::to_string(*integer);
    }
    const auto* text = std::get_if<std::string>(&cell);
    return text != nullptr ? printable(*text) : "";
}

/// The point or the exponent's letter, and what follows it.
std::size_t tailOf(std::string_view number) {
    return number.size() - std::min(number.find_first_of(".e"), number.size());
}

/// The header and then the cells, all of one width but for a few far longer ones, which stick out. Padding
/// every row to the start times of thousands of loads would make the output quadratic.
std::vector<std::string> gridColumn(const Table& table, std::size_t column) {
    const bool numeric = table.columns[column].kind != ColumnKind::Text;
    std::vector<std::string> texts{table.header(column)};
    std::size_t longestTail = 0;
    for (const Row& row : table.rows) {
        texts.push_back(gridText(row.cells[column]));
        longestTail = std::max(longestTail, tailOf(texts.back()));
    }
    constexpr std::size_t kAlwaysPadded = 1000;
    const std::size_t meanLength =
        std::accumulate(texts.begin(), texts.end(), std::size_t{0},
                        [](std::size_t sum, const std::string& text) { return sum + text.size(); }) /
        texts.size();
    const std::size_t widest = std::max(kAlwaysPadded, 4 * meanLength);
    std::size_t width = characterCount(texts.front()) + 2;
    for (auto text = texts.begin() + 1; text != texts.end(); ++text) {
        text->append(numeric ? longestTail - tailOf(*text) : 0, ' ');
        width = std::max(width, text->size() <= widest ? characterCount(*text) : 0);
    }
    for (std::string& text : texts) {
        text.insert(numeric ? 0 : text.size(), width - std::min(width, characterCount(text)), ' ');
    }
    return texts;
}

}  // namespace

void writePandasTsv(Table table, std::ostream& out) {
    for (Row& row : table.rows) {
        for (Cell& cell : row.cells) {
            if (const auto* real = std::get_if<double>(&cell)) {
                const std::string shortest = fmt::format("{}", *real);
                cell = tailOf(shortest) == 0 ? shortest + ".0" : shortest;
            }
        }
    }
    writeTable(table, TableFormat::Tsv, out);
}

void writeFancyGrid(const Table& table, std::ostream& out) {
    std::vector<std::vector<std::string>> columns;
    columns.reserve(table.columns.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        columns.push_back(gridColumn(table, column));
    }
    const auto rule = [&](std::string left, std::string_view line, std::string_view cross,
                          std::string_view right) {
        for (const std::vector<std::string>& texts : columns) {
            for (std::size_t i = characterCount(texts.front()) + 2; i > 0; --i) {
                left += line;
            }
            left += &texts == &columns.back() ? right : cross;
        }
        return left + '\n';
    };
    const std::string betweenRows = rule("├", "─", "┼", "┤");
    out << rule("╒", "═", "╤", "╕");
    for (std::size_t line = 0; line <= table.rows.size(); ++line) {
        if (line > 0) {
            out << (line == 1 ? rule("╞", "═", "╪", "╡") : betweenRows);
        }
        for (const std::vector<std::string>& texts : columns) {
            out << "│ " << texts[line] << ' ';
        }
        out << "│\n";
    }
    out << rule("╘", "═", "╧", "╛");
}

}  // namespace etscope
