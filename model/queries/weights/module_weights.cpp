#include "model/queries/weights/module_weights.h"

#include <set>

#include "model/base/module_path.h"
#include "model/queries/weights/stored_weights.h"

namespace etscope {
namespace {

/// Visits a path and its ancestors, up to the first that `seen` already has.
void forEachNewAncestor(std::string_view path, std::set<std::string>& seen, const auto& visit) {
    for (; seen.emplace(path).second; path = parentPath(path)) {
        visit(std::string(path));
    }
}

/// By call, and by the module that they are charged to: the bytes that belong to some module below it.
using UnsplitWeights = std::map<std::pair<OperatorId, std::string>, std::int64_t>;

void noteUnsplitWeights(const Catalog& catalog, const UnsplitWeights& unsplit, bool fold,
                        ModuleWeights& modules) {
    for (const auto& [key, bytes] : unsplit) {
        const auto& [call, owner] = key;
        std::set<std::string> seen{fold ? foldRepeats(owner) : owner};
        for (const ModuleId sharer : catalog.operators[call].sharers) {
            if (const std::string& path = catalog.modules[sharer].path; moduleContains(owner, path)) {
                forEachNewAncestor(
                    fold ? foldRepeats(path) : path, seen,
                    [&, more = bytes](const std::string& module) { modules[module].unsplit += more; });
            }
        }
    }
    // Most calls have a few scalars that no single module owns.
    constexpr std::int64_t kFewBytes = 256;
    for (auto& [path, module] : modules) {
        module.unsplit = module.unsplit > std::max(kFewBytes, module.bytes / 100) ? module.unsplit : 0;
    }
}

}  // namespace

std::optional<ModuleWeights> moduleWeights(const Profile& profile, MethodId method, const Filter& filter) {
    const Catalog& catalog = profile.catalog();
    if (!catalog.has(FileKind::Program) || catalog.methods[method].kind != MethodKind::Known ||
        storedWeights(profile).empty()) {
        return std::nullopt;
    }
    ModuleWeights modules;
    UnsplitWeights unsplit;
    for (const StoredWeight& weight : storedWeights(profile)) {
        std::set<std::string> seen;
        for (const WeightUseRow& use : weight.uses) {
            const auto call = use.method == catalog.methods[method].name
                                  ? catalog.instructions.find({method, use.instruction})
                                  : catalog.instructions.end();
            if (call == catalog.instructions.end() ||
                (filter.backend && catalog.operators[call->second.op].backend != filter.backend)) {
                continue;
            }
            forEachNewAncestor(
                filter.foldRepeats ? foldRepeats(use.module) : use.module, seen,
                [&](const std::string& path) {
                    ModuleWeight& module = modules[path];
                    module.bytes += weight.bytes;
                    if (weight.bytes > module.largestBytes) {
                        module.largestBytes = weight.bytes;
                        module.largestDtype = use.dtype;
                    }
                    module.inferred +=
                        use.attribution == Attribution::Inferred && !path.empty() ? weight.bytes : 0;
                    module.inBlobs += use.role == WeightRole::Blob ? weight.bytes : 0;
                });
            if (use.attribution == Attribution::Shared) {
                unsplit[{call->second.op, use.module}] += weight.bytes;
            }
        }
    }
    noteUnsplitWeights(catalog, unsplit, filter.foldRepeats, modules);
    return modules;
}

}  // namespace etscope
