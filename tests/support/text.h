#pragma once

#include <string>
#include <string_view>

namespace etscope::test {

inline std::string replacedAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

/// Each byte as one UTF-16 code unit, little end first, after a byte-order mark.
inline std::string asUtf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char c : text) {
        wide += {c, '\0'};
    }
    return wide;
}

}  // namespace etscope::test
