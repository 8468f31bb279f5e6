#include "model/queries/module_tree.h"

#include <algorithm>

#include "model/base/module_path.h"
#include "model/queries/last_result.h"

namespace etscope {
namespace {

ModuleTree growModuleTree(const Profile& profile, MethodId method, bool fold) {
    const Catalog& catalog = profile.catalog();
    ModuleTree tree{.nodeOf = IdVector<ModuleId, std::size_t>(catalog.modules.size()),
                    .catalog = profile.sharedCatalog()};
    tree.nodes.reserve(fold ? 0 : std::ranges::count(catalog.modules, method, &ModuleInfo::method));
    for (const ModuleId id : catalog.modules.ids()) {
        const ModuleInfo& module = catalog.modules[id];
        if (module.method != method) {
            continue;
        }
        std::string_view path = module.path;
        std::size_t position = tree.nodes.size();
        if (fold) {
            std::tie(path, position) = *tree.byFoldedPath.try_emplace(foldRepeats(path), position).first;
        }
        if (position == tree.nodes.size()) {
            tree.nodes.push_back({.path = path, .className = module.className});
            if (module.parent) {
                tree.nodes.back().parent = tree.nodeOf[*module.parent];
                tree.nodes[tree.nodeOf[*module.parent]].children.push_back(position);
            }
        }
        ModuleNode& node = tree.nodes[position];
        if (node.instances++ > 0 && node.className != module.className) {
            node.className = {};
        }
        tree.nodeOf[id] = position;
    }
    return tree;
}

}  // namespace

std::shared_ptr<const ModuleTree> moduleTree(const Profile& profile, MethodId method, bool fold) {
    // Each is kept in its own place, since one page may need both.
    return fold ? lastResult(profile, method, [&] { return growModuleTree(profile, method, true); })
                : lastResult(profile, method, [&] { return growModuleTree(profile, method, false); });
}

}  // namespace etscope
