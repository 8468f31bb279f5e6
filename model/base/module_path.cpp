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

/// Only a layer or a block is a repeat by its name: `fc1` and `ln_2` are parts of one.
std::string foldedName(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const bool isRepeat = stem.empty() || stem.ends_with("layer_") || stem.ends_with("layers_") ||
                          stem.ends_with("block_") || stem.ends_with("blocks_");
    return isRepeat && stem != name ? std::string(stem) + "*" : std::string(name);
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
        const std::string_view name = takeComponent(path);
        if (name != wanted && wanted != "*" && !(wanted.ends_with('*') && foldedName(name) == wanted)) {
            return false;
        }
    }
    return true;
}

std::string foldRepeats(std::string_view path) {
    std::string folded;
    for (bool first = true; !path.empty(); first = false) {
        folded += first ? "" : ".";
        folded += foldedName(takeComponent(path));
    }
    return folded;
}

}  // namespace etscope
