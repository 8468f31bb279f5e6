#include "model/base/text/escape.h"

#include <algorithm>

#include <fmt/format.h>
#include <utf8/unchecked.h>

namespace etscope {
namespace {

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// Copies `text` as valid UTF-8, putting whatever `escape` returns for a character in its place.
template <typename Escape>
std::string rewrite(std::string_view text, Escape escape) {
    const std::string valid = validUtf8(text);
    std::string result;
    result.reserve(valid.size());
    for (const char* next = valid.c_str(); *next != '\0';) {
        const char* const start = next;
        const std::string escaped = escape(utf8::unchecked::next(next));
        result += escaped.empty() ? std::string_view(start, next) : escaped;
    }
    return result;
}

}  // namespace

bool isValidUtf8(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<signed char>(c) > 0; }) ||
           (text.find('\0') == text.npos && utf8::is_valid(text.begin(), text.end()));
}

std::string validUtf8(std::string_view text) {
    if (isValidUtf8(text)) {
        return std::string(text);
    }
    // To the library a NUL is well-formed, so it is shown a byte that never is.
    std::string bytes(text);
    std::ranges::replace(bytes, '\0', '\xFF');
    std::string result;
    for (auto start = bytes.begin();;) {
        const auto invalid = utf8::find_invalid(start, bytes.end());
        result.append(start, invalid);
        if (invalid == bytes.end()) {
            return result;
        }
        result += "\uFFFD";
        start = invalid + 1;
    }
}

std::string lowerCase(std::string_view text) {
    std::string lowered(text);
    for (char& c : lowered) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lowered;
}

std::string printable(std::string_view text) {
    return rewrite(text, [](std::uint32_t code) {
        if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            return fmt::format("\\x{:02x}", code);
        }
        const bool redirects = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        return redirects ? fmt::format("\\u{:04x}", code) : std::string();
    });
}

std::string jsonString(std::string_view text) {
    const std::string escaped = rewrite(text, [](std::uint32_t code) {
        if (code == '"' || code == '\\') {
            return std::string{'\\', static_cast<char>(code)};
        }
        return code < 0x20 || (code >= 0x7F && code < 0xA0) ? fmt::format("\\u{:04x}", code) : std::string();
    });
    return '"' + escaped + '"';
}

std::string escapeHtml(std::string_view text) {
    return rewrite(text, [](std::uint32_t code) {
        const bool isMarkup = code == '<' || code == '>' || code == '&' || code == '"' || code == '\'';
        return isMarkup ? fmt::format("&#{};", code) : std::string();
    });
}

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuation));
}

std::string shortened(std::string_view text, std::size_t limit) {
    if (characterCount(text) <= limit) {
        return std::string(text);
    }
    std::string valid = validUtf8(text);
    auto end = valid.begin();
    utf8::unchecked::advance(end, std::max<std::size_t>(limit, 1) - 1);
    return std::string(valid.begin(), end) + "…";
}

}  // namespace etscope
