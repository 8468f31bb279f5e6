#include "tests/fuzz/targets/sections.h"

#include <algorithm>
#include <cctype>

namespace etscope::test {
namespace {

constexpr std::string_view kSectionMark = "\n--8<--";

}  // namespace

std::string joinSections(const NamedFiles& files) {
    std::string input;
    for (const auto& [name, content] : files) {
        input.append(kSectionMark).append(name).append("\n").append(content);
    }
    return input;
}

NamedFiles splitSections(std::string_view input) {
    constexpr std::size_t kLongestName = 80;
    NamedFiles files;
    for (auto at = input.find(kSectionMark); at != std::string_view::npos;) {
        const std::size_t start = at + kSectionMark.size();
        at = input.find(kSectionMark, start);
        const std::string_view section = input.substr(start, at - start);
        const std::size_t lineEnd = section.find('\n');
        std::string name(section.substr(0, std::min(lineEnd, kLongestName)));
        std::erase_if(name,
                      [](unsigned char c) { return !std::isalnum(c) && c != '_' && c != '/' && c != '.'; });
        if (lineEnd != std::string_view::npos && !name.empty()) {
            files.emplace_back(name, section.substr(lineEnd + 1));
        }
    }
    return files;
}

}  // namespace etscope::test
