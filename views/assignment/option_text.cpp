#include "views/assignment/option_text.h"

#include <algorithm>
#include <cctype>

namespace etscope {

std::string optionText(const Assignment& assignment) {
    const std::string text = assignment.method + (assignment.group.empty() ? "" : ":" + assignment.group) +
                             "=" + assignment.blocks.text();
    const bool isPlain = std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_.:=,-").find(static_cast<char>(letter)) != std::string_view::npos;
    });
    if (isPlain) {
        return "--assign " + text;
    }
    std::string quoted;
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return "--assign '" + quoted + "'";
}

}  // namespace etscope
