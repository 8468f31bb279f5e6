#include "parsers/input/log/log_text.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace etscope {
namespace {

constexpr char kEscape = '\x1B';

/// Where the terminal sequence that starts at `at` ends.
std::size_t endOfEscape(std::string_view line, std::size_t at) {
    const auto skip = [&](std::size_t from, char low, char high) {
        while (from < line.size() && line[from] >= low && line[from] <= high) {
            ++from;
        }
        return from;
    };
    const std::string_view kind = line.substr(at + 1, 1);
    // Parameters, or a window title, then one final character.
    const std::size_t last = kind == "["   ? skip(at + 2, ' ', '?')
                             : kind == "]" ? skip(at + 2, ' ', '~')
                                           : skip(at + 1, ' ', '/');
    const bool endsWithEscape = last < line.size() && line[last] == kEscape;
    return endsWithEscape ? last : last + 1;
}

void eraseEscapes(std::string& line) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < line.size();) {
        if (line[at] == kEscape) {
            at = endOfEscape(line, at);
        } else {
            line[kept++] = line[at++];
        }
    }
    line.resize(kept);
}

/// The longest start of `phrase` that `text` ends with.
std::size_t overlapOf(std::string_view text, std::string_view phrase) {
    std::size_t length = std::min(text.size(), phrase.size());
    while (!text.ends_with(phrase.substr(0, length))) {
        --length;
    }
    return length;
}

}  // namespace

std::optional<std::string_view> LogLines::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    std::size_t length = 0;
    bool plain = true;
    for (; length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r'; ++length) {
        plain &= rest_[length] != '\0' && rest_[length] != kEscape;
    }
    const std::string_view line = rest_.substr(0, length);
    const std::size_t following = rest_.find_first_not_of('\0', length + 1);
    const bool pair =
        following != std::string_view::npos && rest_[length] == '\r' && rest_[following] == '\n';
    rest_.remove_prefix(std::min(pair ? following + 1 : following, rest_.size()));
    ++number_;
    if (plain) {
        return line;
    }
    cleaned_.clear();
    std::remove_copy(line.begin(), line.end(), std::back_inserter(cleaned_), '\0');
    eraseEscapes(cleaned_);
    return cleaned_;
}

bool WrappedPhrase::endsIn(std::string_view line) {
    packed_.clear();
    std::copy_if(line.begin(), line.end(), std::back_inserter(packed_),
                 [](char c) { return c != ' ' && c != '\t' && c != '='; });
    if (packed_.empty()) {
        return false;
    }
    const std::size_t before = std::exchange(matched_, 0);
    const std::string_view rest = phrase_.substr(before);
    if (packed_.find(rest) != std::string::npos || packed_.find(phrase_) != std::string::npos) {
        return true;
    }
    const std::size_t continued = overlapOf(packed_, rest);
    matched_ = continued != 0 ? before + continued : overlapOf(packed_, phrase_);
    // In a double-spaced log, every other line holds only its time stamp.
    skippedLine_ = matched_ == 0 && !skippedLine_;
    if (skippedLine_) {
        matched_ = before;
    }
    return false;
}

}  // namespace etscope
