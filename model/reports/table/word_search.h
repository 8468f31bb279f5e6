#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/reports/table/row_texts.h"

namespace etscope {

/// Looks for the words of a filter in one row after another, in any letter case.
class WordSearch {
public:
    /// `head` must outlive it.
    WordSearch(const Table& head, const std::string& text);

    bool rowHasAll();

    /// To be filled before each call of rowHasAll().
    RowTexts row;

private:
    std::vector<std::string> words_;
    std::size_t columns_;
    std::optional<std::size_t> note_;
    std::optional<std::size_t> source_;
    std::optional<std::size_t> kind_;
    /// The module, if a word may be a folded path such as `layers.*.attention`.
    std::optional<std::size_t> folded_;
    std::string cells_;
};

}  // namespace etscope
