#include "model/base/module_path.h"

#include <algorithm>

namespace etscope {
namespace {

/// Removes the first component from `path` and returns it.
std::string_view takeComponent(std::string_view& path) {
    const std::string_view component = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), component.size() + 1));
    return component;
}

}  // namespace

std::string_view parentPath(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return path.substr(0, dot == path.npos ? 0 : dot);
}

std::string_view leafName(std::string_view path) {
    return path.substr(path.rfind('.') + 1);
}

std::string_view commonAncestor(std::string_view a, std::string_view b) {
    while (!a.empty() && !(b.starts_with(a) && (b.size() == a.size() || b[a.size()] == '.'))) {
        a = parentPath(a);
    }
    return a;
}

bool moduleContains(std::string_view outer, std::string_view path) {
    while (!outer.empty()) {
        if (path.empty()) {
            return false;
        }
        const std::string_view wanted = takeComponent(outer);
        if (takeComponent(path) != wanted && wanted != "*") {
            return false;
        }
    }
    return true;
}

std::string foldRepeats(std::string_view path) {
    std::string folded;
    for (bool first = true; !path.empty(); first = false) {
        const std::string_view component = takeComponent(path);
        const bool isIndex = !component.empty() && component.find_first_not_of("0123456789") == path.npos;
        folded += first ? "" : ".";
        folded += isIndex ? "*" : component;
    }
    return folded;
}

}  // namespace etscope
