#include "model/analysis/labels/catalog_builder.h"

#include "model/base/module_path.h"

namespace etscope {
namespace {

template <typename Key, typename Item>
Key findOrAdd(IdVector<Key, Item>& items, std::vector<Key>& similar, Item item) {
    for (const Key id : similar) {
        if (items[id] == item) {
            return id;
        }
    }
    return similar.emplace_back(items.add(std::move(item)));
}

}  // namespace

CatalogBuilder::CatalogBuilder() {
    addMethod({.kind = MethodKind::Unknown});
}

MethodId CatalogBuilder::addMethod(MethodInfo method) {
    method.root = catalog_.modules.add({.method = catalog_.methods.nextId()});
    moduleIds_.add({{"", method.root}});
    return catalog_.methods.add(std::move(method));
}

ModuleId CatalogBuilder::module(MethodId method, std::string_view path) {
    auto& ids = moduleIds_[method];
    std::vector<std::string_view> missing;
    auto known = ids.find(path);
    for (; known == ids.end(); known = ids.find(path)) {
        missing.push_back(path);
        path = parentPath(path);
    }
    ModuleId id = known->second;
    for (auto next = missing.rbegin(); next != missing.rend(); ++next) {
        id = catalog_.modules.add({.method = method, .parent = id, .path = std::string(*next)});
        ids.emplace(*next, id);
    }
    return id;
}

std::optional<StackId> CatalogBuilder::stack(std::span<const StackFrame> frames) {
    if (frames.empty()) {
        return std::nullopt;
    }
    const auto [known, isNew] = stackIds_.try_emplace({frames.data(), frames.size()}, stacks_.nextId());
    return isNew ? stacks_.add({frames.begin(), frames.end()}) : known->second;
}

OperatorId CatalogBuilder::intern(OperatorInfo op) {
    const std::hash<std::string> hash;
    auto& similar = operatorIds_[{op.method, op.instruction, hash(op.delegateId) + hash(op.op)}];
    return findOrAdd(catalog_.operators, similar, std::move(op));
}

SiteId CatalogBuilder::intern(SiteInfo site) {
    auto& similar = siteIds_[{site.method, site.instruction, std::hash<std::string>()(site.event)}];
    return findOrAdd(catalog_.sites, similar, std::move(site));
}

}  // namespace etscope
