#include "model/records/compile_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/escape.h"

namespace etscope {

std::string formatCompileSpec(const CompileSpec& spec) {
    constexpr std::size_t kLongestText = 1000;
    constexpr std::size_t kMostBytesShown = 8;
    std::string key = shortened(validUtf8(spec.key), kLongestText);
    if (spec.value.empty()) {
        return key;
    }
    const Bytes head = spec.value.first(std::min(spec.value.size(), 4 * kLongestText));
    if (std::ranges::none_of(head,
                             [](std::uint8_t byte) { return byte < ' ' && byte != '\n' && byte != '\t'; })) {
        return fmt::format("{}={}", key, shortened(validUtf8(asText(head)), kLongestText));
    }
    return spec.value.size() <= kMostBytesShown
               ? fmt::format("{}=(bytes {:02x})", key, fmt::join(spec.value, " "))
               : fmt::format("{}=({} bytes)", key, spec.value.size());
}

}  // namespace etscope
