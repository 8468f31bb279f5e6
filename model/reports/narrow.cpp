#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "model/base/parallel.h"
#include "model/base/text/escape.h"
#include "model/reports/listings.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// A row's text cells, and the name of each column in which it says yes.
SearchText searchTextOf(const Table& table, const Row& row) {
    std::string text;
    std::string note;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& name = table.columns[column].name;
        const auto* cell = std::get_if<std::string>(&row.cells[column]);
        if (cell == nullptr) {
            text += row.cells[column] == Cell(true) ? std::string_view(name) : "";
        } else if (name == "note") {
            note = cell->empty() ? "" : ' ' + lowerCase(*cell) + ' ';
        } else {
            // Folder names would match words that the user meant as operators or modules.
            text.append(*cell, name == "source" ? cell->find_last_of("/\\") + 1 : 0);
            // The window shows CPU as a kernel's backend.
            text += name == "kind" && *cell == "kernel" ? " cpu" : "";
        }
        text += '\n';
    }
    return {lowerCase(text), std::move(note)};
}

/// A note is often a sentence, so only whole words count: `add` must not find `added by the backend`.
bool noteHasWord(const std::string& note, const std::string& word) {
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

std::vector<std::string> wordsOfFilter(const std::string& text) {
    std::istringstream stream(lowerCase(text));
    return {std::istream_iterator<std::string>(stream), {}};
}

bool holdsWords(const SearchText& text, const std::vector<std::string>& words) {
    return std::ranges::all_of(words, [&](const std::string& word) {
        return text.cells.find(word) != std::string::npos || noteHasWord(text.note, word);
    });
}

template <typename Rows>
void narrowRows(Rows& whole, const Filter& filter) {
    auto& rows = whole.rows;
    if (!filter.text.empty()) {
        const std::vector<bool> wanted = rowsWithWords(whole, filter.text);
        decltype(whole.rows) kept;
        // Going backwards, a row is an ancestor of the row last kept when it is shallower.
        int keptDepth = 0;
        for (std::size_t row = rows.size(); row-- > 0;) {
            if (rows[row].depth < keptDepth || wanted[row]) {
                keptDepth = rows[row].depth;
                kept.push_back(std::move(rows[row]));
            }
        }
        std::ranges::reverse(kept);
        rows = std::move(kept);
    }
    if (filter.top && *filter.top < rows.size()) {
        rows.resize(*filter.top);
    }
}

}  // namespace

std::vector<bool> rowsWithWords(const Table& table, const std::string& text) {
    const std::vector<std::string> words = wordsOfFilter(text);
    std::vector<bool> found(table.rows.size(), true);
    for (std::size_t row = 0; row < found.size() && !words.empty(); ++row) {
        found[row] = holdsWords(searchTextOf(table, table.rows[row]), words);
    }
    return found;
}

std::vector<bool> rowsWithWords(const Listing& listing, const std::string& text) {
    constexpr std::size_t kStepsPerRow = 200;
    const std::vector<std::string> words = wordsOfFilter(text);
    const RowSource& source = *listing.source;
    if (!words.empty() && source.searchTexts.empty()) {
        std::vector<SearchText> texts(source.size());
        forEachIndex(texts.size(), kStepsPerRow,
                     [&](std::size_t item) { texts[item] = searchTextOf(source.head(), source.row(item)); });
        source.searchTexts = std::move(texts);
    }
    std::vector<bool> found(listing.rows.size(), true);
    for (std::size_t row = 0; row < found.size() && !words.empty(); ++row) {
        found[row] = holdsWords(source.searchTexts[listing.rows[row].item], words);
    }
    return found;
}

std::set<OperatorId> listedOperators(const Profile& profile, const Filter& filter, const Progress& progress) {
    const Listing listing = operatorListing(profile, filter, progress, OperatorFigures::Times);
    std::vector<OperatorId> listed(listing.rows.size());
    for (std::size_t row = 0; row < listed.size(); ++row) {
        listed[row] = listing.subject(row).op.value_or(OperatorId());
    }
    std::ranges::sort(listed);
    return {listed.begin(), listed.end()};
}

void narrow(Table& table, const Filter& filter) {
    narrowRows(table, filter);
}

void narrow(Listing& listing, const Filter& filter) {
    narrowRows(listing, filter);
}

}  // namespace etscope
