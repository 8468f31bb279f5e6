#include "model/base/file_name.h"

#include <algorithm>
#include <array>
#include <string>

#include "model/base/text/escape.h"

namespace etscope {
namespace {

/// Puts each number's length before it, so that plain comparison orders numbers by value.
std::string naturalKey(std::string_view name) {
    constexpr std::string_view kDigits = "0123456789";
    std::string key;
    while (!name.empty()) {
        const std::string_view words = name.substr(0, name.find_first_of(kDigits));
        name.remove_prefix(words.size());
        std::string_view number = name.substr(0, name.find_first_not_of(kDigits));
        name.remove_prefix(number.size());
        key += lowerCase(words);
        if (!number.empty()) {
            number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
            key += {'0', static_cast<char>(number.size())};
            key += number;
        }
    }
    return key;
}

}  // namespace

bool namedLikeOurs(std::string_view name) {
    std::string folded = lowerCase(name);
    for (const std::string_view packed : {".gz", ".xz", ".bz2", ".zst"}) {
        if (folded.ends_with(packed)) {
            folded.resize(folded.size() - packed.size());
        }
    }
    constexpr std::array kEndings{".etdp", ".etdump",   ".pte",       ".bpte",
                                  ".ptd",  ".etrecord", "etdump.bin", "etrecord.bin"};
    // macOS leaves `._NAME` beside each file that it copies to another kind of disk.
    return !folded.starts_with("._") &&
           std::any_of(kEndings.begin(), kEndings.end(),
                       [&](const char* ending) { return folded.ends_with(ending); });
}

bool namedLikeDebugBuffer(std::string_view name) {
    std::string folded = lowerCase(name);
    std::replace(folded.begin(), folded.end(), '-', '_');
    const bool raw =
        folded.ends_with(".bin") || folded.ends_with(".raw") || folded.find('.') == std::string::npos;
    return raw && !folded.starts_with("._") &&
           (folded.find("debug_buffer") != std::string::npos ||
            folded.find("debug_output") != std::string::npos);
}

std::string_view withoutGzipSuffix(std::string_view name) {
    constexpr std::string_view kSuffix = ".gz";
    return lowerCase(name).ends_with(kSuffix) ? name.substr(0, name.size() - kSuffix.size()) : name;
}

bool naturallyBefore(std::string_view a, std::string_view b) {
    const int order = naturalKey(a).compare(naturalKey(b));
    return order != 0 ? order < 0 : a < b;
}

}  // namespace etscope
