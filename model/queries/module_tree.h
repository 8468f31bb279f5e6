// A method's modules as a tree. It does not depend on the runs, so it outlasts a change of them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/store/profile.h"

namespace etscope {

/// A module, or all the repeats of one. Numbers are positions in ModuleTree::nodes.
struct ModuleNode {
    std::string_view path;
    /// Empty when folded modules differ in class.
    std::string_view className;
    /// How many modules are folded into this one.
    int instances = 0;
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
};

struct ModuleTree {
    /// The root first, and each after its parent.
    std::vector<ModuleNode> nodes;
    /// Only for the modules of this method.
    IdVector<ModuleId, std::size_t> nodeOf;

    /// These two own the nodes' texts.
    std::shared_ptr<const Catalog> catalog;
    std::unordered_map<std::string, std::size_t> byFoldedPath;
};

/// With `fold`, modules that differ only in a layer's number are one node. Asking again costs nothing.
std::shared_ptr<const ModuleTree> moduleTree(const Profile& profile, MethodId method, bool fold);

}  // namespace etscope
