#include "model/display/charts/module_labels.h"

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"

namespace etscope {

std::vector<std::string> moduleLabels(std::string_view parent, std::string_view path,
                                      std::string_view className) {
    const auto isNumber = [](std::string_view name) {
        return name.find_first_not_of("0123456789*.") == name.npos;
    };
    const std::string title = moduleTitleBelow(parent, path);
    const std::string last(leafName(title));
    if (!isNumber(last)) {
        return {title, last};
    }
    const std::string kind(className.empty() ? "module" : leafName(className));
    std::vector<std::string> labels{isNumber(title) ? fmt::format("{} {}", kind, title) : title};
    if (!className.empty()) {
        labels.push_back(kind);
    }
    return labels;
}

}  // namespace etscope
