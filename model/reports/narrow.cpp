#include <algorithm>
#include <iterator>
#include <sstream>

#include "model/reports/report.h"

namespace etscope {
namespace {

std::string lowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return text;
}

/// A row's text cells, and the name of each column in which it says yes.
std::string searchableText(const Table& table, const Row& row) {
    std::string text;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (const auto* cell = std::get_if<std::string>(&row.cells[column])) {
            // Folder names and explanations would match words that the user meant as operators or modules.
            const std::string& name = table.columns[column].name;
            text += name == "source" ? cell->substr(cell->find_last_of("/\\") + 1)
                    : name == "note" ? ""
                                     : *cell;
        } else if (row.cells[column] == Cell(true)) {
            text += table.columns[column].name;
        }
        text += '\n';
    }
    return lowerCase(std::move(text));
}

void keepMatching(Table& table, const std::vector<std::string>& words) {
    std::vector<Row> kept;
    // Going backwards, a row is an ancestor of the row last kept when it is shallower.
    int keptDepth = 0;
    for (auto row = table.rows.rbegin(); row != table.rows.rend(); ++row) {
        const std::string text = searchableText(table, *row);
        const auto occurs = [&](const std::string& word) { return text.find(word) != text.npos; };
        if (row->depth < keptDepth || std::ranges::all_of(words, occurs)) {
            keptDepth = row->depth;
            kept.push_back(std::move(*row));
        }
    }
    std::ranges::reverse(kept);
    table.rows = std::move(kept);
}

}  // namespace

void narrow(Table& table, const Filter& filter) {
    std::istringstream text(lowerCase(filter.text));
    const std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
    if (!words.empty()) {
        keepMatching(table, words);
    }
    if (filter.top && *filter.top < table.rows.size()) {
        table.rows.resize(*filter.top);
    }
}

}  // namespace etscope
