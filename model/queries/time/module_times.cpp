#include "model/queries/time/module_times.h"

#include <algorithm>

#include "model/base/parallel.h"
#include "model/queries/time/shared_time.h"

namespace etscope {
namespace {

/// A row of folded modules is fused only if all of them are.
void noteFusions(const UntimedNodes& untimed, const ModuleTree& tree, std::vector<ModuleTimes>& modules) {
    std::vector<int> fused(modules.size());
    for (const auto& [module, hosts] : untimed.fusedInto) {
        const std::size_t node = tree.nodeOf[module];
        ++fused[node];
        for (const ModuleId host : hosts) {
            modules[node].fusedInto.push_back(tree.nodes[tree.nodeOf[host]].path);
        }
    }
    for (std::size_t node = 0; node < fused.size(); ++node) {
        if (fused[node] > 0) {
            std::vector<std::string_view>& hosts = modules[node].fusedInto;
            std::ranges::sort(hosts);
            const bool isFused = fused[node] == tree.nodes[node].instances && modules[node].shared.count <= 0;
            hosts.erase(isFused ? std::unique(hosts.begin(), hosts.end()) : hosts.begin(), hosts.end());
        }
    }
}

/// Until now each total has held only the module's own rows.
void addUpChildren(std::vector<ModuleTimes>& modules, std::size_t runs, const Progress& progress) {
    forEachIndex(modules.size(), runs, [&](std::size_t node) {
        progress.stopIfCancelled();
        modules[node].selfMedian = modules[node].total.median().value_or(FractionalTicks{});
    });
    for (auto module = modules.rbegin(); module != modules.rend(); ++module) {
        progress.stopIfCancelled();
        if (const std::optional<std::size_t> above = module->node->parent) {
            ModuleTimes& parent = modules[*above];
            parent.total.add(module->total);
            parent.inferred.count += module->inferred.count;
            parent.estimated = parent.estimated || module->estimated;
        }
    }
    forEachIndex(modules.size(), runs, [&](std::size_t node) {
        progress.stopIfCancelled();
        ModuleTimes& module = modules[node];
        module.mean = module.total.mean();
        module.median =
            !module.node->children.empty() || runs == 0 ? module.total.median() : module.selfMedian;
    });
}

std::vector<ModuleTimes> sumByModule(const Profile& profile, const Workload& workload, const ModuleTree& tree,
                                     const Filter& filter, const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    const SharedTime sharing(profile, workload);
    const bool rootOnly = workload.operators.size() == 1 &&
                          catalog.operators[workload.operators[0].op].kind == OperatorKind::Overhead;
    std::vector<ModuleTimes> modules;
    modules.reserve(tree.nodes.size());
    for (const ModuleNode& node : std::span(tree.nodes).first(rootOnly ? 1 : tree.nodes.size())) {
        modules.push_back({.node = &node, .total = TimeSeries(workload.runs.size())});
    }
    bool hasOpaqueCall = false;
    // The row that each node last shared in, so that two sharers below it count once.
    std::vector<const OperatorTimes*> lastShared(modules.size());
    for (const OperatorTimes& times : workload.operators) {
        progress.stopIfCancelled();
        const OperatorInfo& op = catalog.operators[times.op];
        if (filter.backend && op.backend != filter.backend) {
            continue;
        }
        const std::size_t owner = tree.nodeOf[op.module];
        ModuleTimes& own = modules[owner];
        own.self.count += times.mean.count;
        own.total.add(times.perRun);
        own.inferred.count += op.attribution == Attribution::Inferred ? times.mean.count : 0;
        own.selfIsInferred = own.inferred.count > 0;
        own.estimated = own.estimated || op.estimated;
        own.selfIsEstimated = own.estimated;
        hasOpaqueCall = hasOpaqueCall || sharing.isOpaqueCall(op);
        for (const ModuleId sharer : sharing.sharersOf(op)) {
            for (std::optional<std::size_t> node = tree.nodeOf[sharer];
                 node && node != owner && lastShared[*node] != &times; node = tree.nodes[*node].parent) {
                lastShared[*node] = &times;
                modules[*node].shared.count += times.mean.count;
            }
        }
    }
    addUpChildren(modules, workload.runs.size(), progress);
    noteFusions(untimedNodes(profile, workload), tree, modules);
    for (ModuleTimes& module : modules) {
        module.isLowerBound =
            module.shared.count > 0 || (hasOpaqueCall && module.total.empty() && module.fusedInto.empty());
    }
    return modules;
}

/// By Filter::foldRepeats and Filter::backend.
using ModuleTimesByFilter =
    std::map<std::pair<bool, std::optional<std::string>>, std::shared_ptr<const TimedModules>>;
using ModuleTimesCache = std::map<std::weak_ptr<const Workload>, ModuleTimesByFilter, std::owner_less<>>;

}  // namespace

std::shared_ptr<const TimedModules> moduleTimes(const Profile& profile,
                                                const std::shared_ptr<const Workload>& workload,
                                                const Filter& filter, const Progress& progress) {
    auto& cache = profile.cache<ModuleTimesCache>();
    if (!cache.contains(workload)) {
        std::erase_if(cache, [](const auto& entry) { return entry.first.expired(); });
    }
    auto& kept = cache[workload][{filter.foldRepeats, filter.backend}];
    if (!kept) {
        const auto tree = moduleTree(profile, workload->method, filter.foldRepeats);
        kept = std::make_shared<const TimedModules>(
            TimedModules{tree, sumByModule(profile, *workload, *tree, filter, progress)});
    }
    return kept;
}

}  // namespace etscope
