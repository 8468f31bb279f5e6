#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "model/base/text/escape.h"
#include "model/reports/named/operators_report.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// A row's text cells, and the name of each column in which it says yes.
std::string searchableText(const Table& table, const Row& row) {
    std::string text;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (const auto* cell = std::get_if<std::string>(&row.cells[column])) {
            // Folder names would match words that the user meant as operators or modules. For notes, see
            // below.
            const std::string& name = table.columns[column].name;
            text += name == "source" ? cell->substr(cell->find_last_of("/\\") + 1)
                    : name == "note" ? ""
                                     : *cell;
            // The window shows CPU as a kernel's backend.
            text += name == "kind" && *cell == "kernel" ? " cpu" : "";
        } else if (row.cells[column] == Cell(true)) {
            text += table.columns[column].name;
        }
        text += '\n';
    }
    return lowerCase(text);
}

/// A note is often a sentence, so only whole words count: `add` must not find `added by the backend`.
bool noteHasWord(const Table& table, const Row& row, const std::string& word) {
    const auto column = std::ranges::find(table.columns, "note", &Column::name);
    const auto* cell = column == table.columns.end()
                           ? nullptr
                           : std::get_if<std::string>(&row.cells[column - table.columns.begin()]);
    if (cell == nullptr || cell->empty()) {
        return false;
    }
    const std::string note = ' ' + lowerCase(*cell) + ' ';
    const auto isInWord = [&](std::size_t at) {
        return std::isalnum(static_cast<unsigned char>(note[at])) != 0;
    };
    for (std::size_t at = note.find(word); at != note.npos; at = note.find(word, at + 1)) {
        if (!isInWord(at - 1) && !isInWord(at + word.size())) {
            return true;
        }
    }
    return false;
}

void keepWithAncestors(Table& table, const std::vector<bool>& wanted) {
    std::vector<Row> kept;
    // Going backwards, a row is an ancestor of the row last kept when it is shallower.
    int keptDepth = 0;
    for (std::size_t row = table.rows.size(); row-- > 0;) {
        if (table.rows[row].depth < keptDepth || wanted[row]) {
            keptDepth = table.rows[row].depth;
            kept.push_back(std::move(table.rows[row]));
        }
    }
    std::ranges::reverse(kept);
    table.rows = std::move(kept);
}

}  // namespace

std::vector<bool> rowsWithWords(const Table& table, const std::string& text) {
    std::istringstream stream(lowerCase(text));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    std::vector<bool> found(table.rows.size(), true);
    for (std::size_t row = 0; row < found.size() && !words.empty(); ++row) {
        const std::string searched = searchableText(table, table.rows[row]);
        found[row] = std::ranges::all_of(words, [&](const std::string& word) {
            return searched.find(word) != searched.npos || noteHasWord(table, table.rows[row], word);
        });
    }
    return found;
}

std::set<OperatorId> listedOperators(const Profile& profile, const Filter& filter, const Progress& progress) {
    std::set<OperatorId> listed;
    for (const Row& row : operatorTimesTable(profile, filter, progress).rows) {
        if (row.subject.op) {
            listed.insert(*row.subject.op);
        }
    }
    return listed;
}

void narrow(Table& table, const Filter& filter) {
    if (!filter.text.empty()) {
        keepWithAncestors(table, rowsWithWords(table, filter.text));
    }
    if (filter.top && *filter.top < table.rows.size()) {
        table.rows.resize(*filter.top);
    }
}

}  // namespace etscope
