#include "model/queries/time/module_times.h"

#include <unordered_map>

#include "model/base/module_path.h"
#include "model/base/parallel.h"

namespace etscope {
namespace {

struct ModuleTree {
    std::vector<ModuleTimes> nodes;
    std::unordered_map<ModuleId, std::size_t> nodeOf;
};

ModuleTree emptyTree(const Catalog& catalog, const Workload& workload, bool fold) {
    ModuleTree tree;
    std::unordered_map<std::string, std::size_t> byPath;
    // With nothing but whole runs timed, a module's time is unknown, not 0.
    const bool rootOnly = workload.operators.size() == 1 &&
                          catalog.operators[workload.operators[0].op].kind == OperatorKind::Overhead;
    for (const ModuleId id : catalog.modules.ids()) {
        const ModuleInfo& module = catalog.modules[id];
        if (module.method != workload.method || (rootOnly && module.parent)) {
            continue;
        }
        const auto [known, isNew] =
            byPath.try_emplace(fold ? foldRepeats(module.path) : module.path, tree.nodes.size());
        if (isNew) {
            tree.nodes.push_back(
                {.path = known->first,
                 .className = module.className,
                 .parent = module.parent ? std::optional(tree.nodeOf[*module.parent]) : std::nullopt,
                 .total = TimeSeries(workload.runs.size())});
        }
        ModuleTimes& node = tree.nodes[known->second];
        ++node.instances;
        if (node.className != module.className) {
            node.className.clear();
        }
        tree.nodeOf[id] = known->second;
    }
    return tree;
}

std::vector<ModuleTimes> sumByModule(const Catalog& catalog, const Workload& workload, const Filter& filter,
                                     const Progress& progress) {
    ModuleTree tree = emptyTree(catalog, workload, filter.foldRepeats);
    std::vector<ModuleTimes>& nodes = tree.nodes;
    // The row that each node last shared in, so that two sharers below it count once.
    std::vector<const OperatorTimes*> lastShared(nodes.size());
    for (const OperatorTimes& times : workload.operators) {
        progress.stopIfCancelled();
        const OperatorInfo& op = catalog.operators[times.op];
        if (filter.backend && op.backend != filter.backend) {
            continue;
        }
        const std::size_t owner = tree.nodeOf[op.module];
        nodes[owner].self.count += times.mean.count;
        nodes[owner].total.add(times.perRun);
        nodes[owner].inferred.count += op.attribution == Attribution::Inferred ? times.mean.count : 0;
        for (const ModuleId sharer : op.sharers) {
            for (std::optional<std::size_t> node = tree.nodeOf[sharer];
                 node && node != owner && lastShared[*node] != &times; node = nodes[*node].parent) {
                lastShared[*node] = &times;
                nodes[*node].shared.count += times.mean.count;
            }
        }
    }
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        progress.stopIfCancelled();
        if (node->parent) {
            nodes[*node->parent].total.add(node->total);
            nodes[*node->parent].inferred.count += node->inferred.count;
        }
    }
    forEachIndex(nodes.size(), workload.runs.size(), [&](std::size_t node) {
        progress.stopIfCancelled();
        nodes[node].mean = nodes[node].total.mean();
        nodes[node].median = nodes[node].total.median();
    });
    return std::move(nodes);
}

/// By Filter::foldRepeats and Filter::backend.
using ModuleTimesByFilter =
    std::map<std::pair<bool, std::optional<std::string>>, std::shared_ptr<const std::vector<ModuleTimes>>>;
using ModuleTimesCache = std::map<std::weak_ptr<const Workload>, ModuleTimesByFilter, std::owner_less<>>;

}  // namespace

std::shared_ptr<const std::vector<ModuleTimes>> moduleTimes(const Profile& profile,
                                                            const std::shared_ptr<const Workload>& workload,
                                                            const Filter& filter, const Progress& progress) {
    auto& cache = profile.cache<ModuleTimesCache>();
    if (!cache.contains(workload)) {
        std::erase_if(cache, [](const auto& entry) { return entry.first.expired(); });
    }
    auto& kept = cache[workload][{filter.foldRepeats, filter.backend}];
    if (!kept) {
        kept = std::make_shared<const std::vector<ModuleTimes>>(
            sumByModule(profile.catalog(), *workload, filter, progress));
    }
    return kept;
}

}  // namespace etscope
