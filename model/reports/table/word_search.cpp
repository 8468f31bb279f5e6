#include "model/reports/table/word_search.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"

namespace etscope {
namespace {

/// A note is often a sentence, so only whole words count: `add` must not find `added by the backend`.
bool noteHasWord(std::string_view note, std::string_view word) {
    const auto isInWord = [&](std::size_t at) {
        return at < note.size() && std::isalnum(static_cast<unsigned char>(note[at])) != 0;
    };
    for (std::size_t at = note.find(word); at != note.npos; at = note.find(word, at + 1)) {
        if (!isInWord(at - 1) && !isInWord(at + word.size())) {
            return true;
        }
    }
    return false;
}

}  // namespace

WordSearch::WordSearch(const Table& head, const std::string& text)
    : row(head),
      columns_(head.columns.size()),
      note_(head.findColumn("note")),
      source_(head.findColumn("source")),
      kind_(head.findColumn("kind")),
      folded_(text.find('*') == text.npos ? std::nullopt : head.findColumn("module")) {
    std::istringstream stream(lowerCase(text));
    words_.assign(std::istream_iterator<std::string>(stream), {});
}

bool WordSearch::rowHasAll() {
    cells_.clear();
    for (std::size_t column = 0; column < columns_; ++column) {
        if (const std::string_view text = row[column]; !text.empty() && column != note_) {
            // Folder names would match words that the user meant as operators or modules.
            cells_ += column == source_ ? withoutFolders(text) : text;
            // The window shows CPU as a kernel's backend.
            if (column == kind_ && text == "kernel") {
                cells_ += " cpu";
            }
            cells_ += '\n';
        }
    }
    if (folded_) {
        cells_ += foldRepeats(row[*folded_]);
    }
    const std::string cells = lowerCase(cells_);
    return std::ranges::all_of(words_, [&](const std::string& word) {
        return cells.find(word) != std::string::npos || (note_ && noteHasWord(lowerCase(row[*note_]), word));
    });
}

}  // namespace etscope
