#include "model/queries/time/module_times.h"

#include <algorithm>
#include <unordered_map>

#include "model/base/module_path.h"
#include "model/base/parallel.h"
#include "model/queries/time/shared_time.h"

namespace etscope {
namespace {

struct ModuleTree {
    std::vector<ModuleTimes> nodes;
    IdVector<ModuleId, std::size_t> nodeOf;
};

ModuleTree emptyTree(const Catalog& catalog, const Workload& workload, bool fold) {
    ModuleTree tree;
    tree.nodeOf = IdVector<ModuleId, std::size_t>(catalog.modules.size());
    tree.nodes.reserve(fold ? 0 : std::ranges::count(catalog.modules, workload.method, &ModuleInfo::method));
    std::unordered_map<std::string, std::size_t> byPath;
    // With nothing but whole runs timed, a module's time is unknown, not 0.
    const bool rootOnly = workload.operators.size() == 1 &&
                          catalog.operators[workload.operators[0].op].kind == OperatorKind::Overhead;
    for (const ModuleId id : catalog.modules.ids()) {
        const ModuleInfo& module = catalog.modules[id];
        if (module.method != workload.method || (rootOnly && module.parent)) {
            continue;
        }
        std::string path = fold ? foldRepeats(module.path) : module.path;
        const std::size_t position =
            fold ? byPath.try_emplace(path, tree.nodes.size()).first->second : tree.nodes.size();
        if (position == tree.nodes.size()) {
            tree.nodes.push_back(
                {.path = std::move(path),
                 .className = module.className,
                 .parent = module.parent ? std::optional(tree.nodeOf[*module.parent]) : std::nullopt,
                 .total = TimeSeries(workload.runs.size())});
        }
        ModuleTimes& node = tree.nodes[position];
        ++node.instances;
        if (node.className != module.className) {
            node.className.clear();
        }
        tree.nodeOf[id] = position;
    }
    return tree;
}

/// A row of folded modules is fused only if all of them are.
void noteFusions(const UntimedNodes& untimed, ModuleTree& tree) {
    std::vector<int> fused(tree.nodes.size());
    for (const auto& [module, hosts] : untimed.fusedInto) {
        const std::size_t node = tree.nodeOf[module];
        ++fused[node];
        for (const ModuleId host : hosts) {
            tree.nodes[node].fusedInto.insert(tree.nodes[tree.nodeOf[host]].path);
        }
    }
    for (std::size_t node = 0; node < fused.size(); ++node) {
        if (fused[node] < tree.nodes[node].instances || tree.nodes[node].shared.count > 0) {
            tree.nodes[node].fusedInto.clear();
        }
    }
}

/// Until now each total has held only the module's own rows.
void addUpChildren(std::vector<ModuleTimes>& nodes, std::size_t runs, const Progress& progress) {
    std::vector<bool> hasChildren(nodes.size());
    for (const ModuleTimes& node : nodes) {
        if (node.parent) {
            hasChildren[*node.parent] = true;
        }
    }
    forEachIndex(nodes.size(), runs, [&](std::size_t node) {
        progress.stopIfCancelled();
        nodes[node].selfMedian = nodes[node].total.median().value_or(FractionalTicks{});
    });
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        progress.stopIfCancelled();
        if (node->parent) {
            ModuleTimes& parent = nodes[*node->parent];
            parent.total.add(node->total);
            parent.inferred.count += node->inferred.count;
            parent.estimated = parent.estimated || node->estimated;
        }
    }
    forEachIndex(nodes.size(), runs, [&](std::size_t index) {
        progress.stopIfCancelled();
        ModuleTimes& node = nodes[index];
        node.mean = node.total.mean();
        node.median = hasChildren[index] || runs == 0 ? node.total.median() : node.selfMedian;
    });
}

std::vector<ModuleTimes> sumByModule(const Profile& profile, const Workload& workload, const Filter& filter,
                                     const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    const SharedTime sharing(profile, workload);
    bool hasOpaqueCall = false;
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
        nodes[owner].selfIsInferred = nodes[owner].inferred.count > 0;
        nodes[owner].estimated = nodes[owner].estimated || op.estimated;
        hasOpaqueCall = hasOpaqueCall || sharing.isOpaqueCall(op);
        for (const ModuleId sharer : sharing.sharersOf(op)) {
            for (std::optional<std::size_t> node = tree.nodeOf[sharer];
                 node && node != owner && lastShared[*node] != &times; node = nodes[*node].parent) {
                lastShared[*node] = &times;
                nodes[*node].shared.count += times.mean.count;
            }
        }
    }
    addUpChildren(nodes, workload.runs.size(), progress);
    noteFusions(untimedNodes(profile, workload), tree);
    for (ModuleTimes& node : nodes) {
        node.isLowerBound =
            node.shared.count > 0 || (hasOpaqueCall && node.total.empty() && node.fusedInto.empty());
    }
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
            sumByModule(profile, *workload, filter, progress));
    }
    return kept;
}

}  // namespace etscope
