// Text from users' files stays text wherever it goes.
#pragma once

#include <string>
#include <string_view>

namespace etscope {

/// Whether the text is well-formed UTF-8 without a NUL, so that validUtf8 would not change it.
bool isValidUtf8(std::string_view text);
/// Replaces each byte that is not part of well-formed UTF-8, and each NUL, with U+FFFD.
std::string validUtf8(std::string_view text);
/// One line that cannot drive a terminal: control and text-direction characters are spelled out, as `\x1b`.
std::string printable(std::string_view text);
/// A JSON string, quotes included.
std::string jsonString(std::string_view text);
/// Safe between tags and within quoted attributes.
std::string escapeHtml(std::string_view text);

/// Changes ASCII letters only, so that no locale has a say.
std::string lowerCase(std::string_view text);
/// The number of characters in UTF-8 text.
std::size_t characterCount(std::string_view text);
/// At most `limit` characters, the last of them `…` if any were cut.
std::string shortened(std::string_view text, std::size_t limit);

}  // namespace etscope
