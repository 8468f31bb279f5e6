#include "parsers/record/json.h"

#include <algorithm>
#include <utility>

#include "model/base/error.h"

namespace etscope::json {
namespace {

/// simdjson's index takes four bytes a token.
constexpr std::size_t kMaxTokens = 64'000'000;

/// The position of the quote that closes the string whose content begins at `start`, or npos.
std::size_t closingQuote(std::string_view text, std::size_t start) {
    std::size_t quote = text.find('"', start);
    while (quote != text.npos && (quote - text.find_last_not_of('\\', quote - 1)) % 2 == 0) {
        quote = text.find('"', quote + 1);
    }
    return quote;
}

/// Counts each string, and each other byte that is not a space, until the rest is too short to matter.
bool mayHaveTooManyTokens(std::string_view text) {
    std::size_t tokens = 0;
    for (std::size_t position = 0; tokens + text.size() - position > kMaxTokens; ++position) {
        if (position == text.size()) {
            return true;
        }
        tokens += text[position] != ' ' ? 1 : 0;
        if (text[position] == '"') {
            position = std::min(closingQuote(text, position + 1), text.size() - 1);
        } else if (text[position] == '\\' && position + 1 < text.size()) {
            ++position;
            ++tokens;
        }
    }
    return false;
}

}  // namespace

Document::Document(std::string text) : text_(std::move(text)) {
    const std::size_t length = text_.size();
    text_.append(kPadding, ' ');
    index({text_.data(), length});
}

Document::Document(Bytes text) {
    index(asText(text));
}

void Document::index(std::string_view text) {
    if (mayHaveTooManyTokens(text)) {
        throw FormatError("a graph is over the limit of 64 million JSON tokens; export it again");
    }
    document_ = parser_.iterate(text.data(), text.size(), text.size() + kPadding);
}

std::optional<Value> Document::root() {
    if (document_.is_scalar()) {
        return std::nullopt;
    }
    return document_.get_value().value();
}

std::string_view keyOf(simdjson::ondemand::field& field) {
    const char* start = field.key().raw();
    const char* end = start;
    while (*end != '"' && *end != '\\') {
        ++end;
    }
    return *end == '"' ? std::string_view(start, end) : field.unescaped_key().value();
}

std::string_view string(Value value) {
    const std::string_view token = value.raw_json_token();
    const bool isPlain = token.starts_with('"') && token.find('\\') == token.npos;
    return isPlain ? token.substr(1, token.rfind('"') - 1) : value.get_string().value();
}

}  // namespace etscope::json
