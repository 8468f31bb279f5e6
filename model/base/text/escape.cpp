#include "model/base/text/escape.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace etscope {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

struct Character {
    char32_t code = kReplacement;
    std::string_view spelling = "\uFFFD";
};

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// Removes the first character from `text`, or its first byte if that starts none.
Character takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t length = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    const std::string_view spelling = text.substr(0, length);
    char32_t code = length == 1 ? lead : lead & (0xFFU >> length >> 1U);
    bool wellFormed = length > 0 && lead < 0xF8 && spelling.size() == length;
    for (std::size_t i = 1; wellFormed && i < length; ++i) {
        wellFormed = isContinuation(spelling[i]);
        code = code << 6U | (static_cast<unsigned char>(spelling[i]) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> kLowestCode{0, 1, 0x80, 0x800, 0x10000};
    wellFormed = wellFormed && code >= kLowestCode[length] && code <= 0x10FFFF && (code >> 11U) != 0x1B;
    text.remove_prefix(wellFormed ? length : 1);
    return wellFormed ? Character{code, spelling} : Character{};
}

/// Copies `text` as valid UTF-8, putting whatever `escape` returns for a character in its place.
template <typename Escape>
std::string rewrite(std::string_view text, Escape escape) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const Character character = takeCharacter(text);
        const std::string escaped = escape(character.code);
        result += escaped.empty() ? character.spelling : escaped;
    }
    return result;
}

}  // namespace

bool isValidUtf8(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c > 0 && c < 0x80; }) ||
           validUtf8(text) == text;
}

std::string validUtf8(std::string_view text) {
    const bool isAscii = std::ranges::all_of(text, [](char c) { return static_cast<signed char>(c) > 0; });
    return isAscii ? std::string(text) : rewrite(text, [](char32_t) { return std::string(); });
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
    std::string head;
    for (std::size_t count = 1; count < limit; ++count) {
        head += takeCharacter(text).spelling;
    }
    return head + "…";
}

}  // namespace etscope
