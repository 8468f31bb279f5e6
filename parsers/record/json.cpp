#include "parsers/record/json.h"

#include <utility>

#include "model/base/error.h"

namespace etscope::json {
namespace {

/// simdjson's index takes four bytes a token.
constexpr std::size_t kMaxTokens = 64'000'000;

/// An upper bound: each byte outside strings that is not a space, and each string.
std::size_t tokenBound(std::string_view text) {
    std::size_t tokens = 0;
    bool inString = false;
    for (std::size_t position = 0; position < text.size(); ++position) {
        const char byte = text[position];
        tokens += !inString && byte != ' ' ? 1 : 0;
        if (byte == '\\') {
            ++position;
            tokens += inString ? 0 : 1;
        } else if (byte == '"') {
            inString = !inString;
        }
    }
    return tokens;
}

}  // namespace

Document::Document(std::string text) : text_(std::move(text)) {
    if (text_.size() > kMaxTokens && tokenBound(text_) > kMaxTokens) {
        throw FormatError("a graph is over the limit of 64 million JSON tokens; export it again");
    }
    const std::size_t length = text_.size();
    text_.append(simdjson::SIMDJSON_PADDING, ' ');
    document_ = parser_.iterate(text_.data(), length, text_.size());
}

std::optional<Value> Document::root() {
    if (document_.is_scalar()) {
        return std::nullopt;
    }
    return document_.get_value().value();
}

}  // namespace etscope::json
