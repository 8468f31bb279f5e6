#include "model/queries/work/module_work.h"

#include "model/base/module_path.h"
#include "model/queries/last_result.h"

namespace etscope {
namespace {

ModuleWork sumWorkByModule(const Catalog& catalog, const MethodWork& method, const Filter& filter,
                           const Progress& progress) {
    std::unordered_map<ModuleId, Work> byModule;
    for (const WorkItem& item : method.items) {
        progress.stopIfCancelled();
        if (filter.backend && backendOf(catalog, item) != filter.backend) {
            continue;
        }
        const std::string& timedIn =
            catalog.modules[item.row ? catalog.operators[*item.row].module : item.module].path;
        for (std::optional<ModuleId> id = item.module; id; id = catalog.modules[*id].parent) {
            const ModuleInfo& module = catalog.modules[*id];
            Work work = item.work;
            // The root's time is the whole run, whichever rows did the work.
            work.exceedsItsTime =
                work.macs && module.parent && (work.exceedsItsTime || !moduleContains(module.path, timedIn));
            byModule[*id].add(work);
        }
    }
    ModuleWork sums;
    sums.byPath.reserve(byModule.size());
    for (const auto& [id, work] : byModule) {
        const std::string& path = catalog.modules[id].path;
        sums.byPath[filter.foldRepeats ? foldRepeats(path) : path].add(work);
    }
    return sums;
}

}  // namespace

Work ModuleWork::of(const std::string& path) const {
    const auto found = byPath.find(path);
    return found == byPath.end() ? Work() : found->second;
}

std::shared_ptr<const ModuleWork> moduleWork(const Profile& profile, const Workload& workload,
                                             const Filter& filter, const Progress& progress) {
    const std::shared_ptr<const MethodWork> method = methodWork(profile, workload, progress);
    return lastResult(profile, std::tuple(method, filter.backend, filter.foldRepeats),
                      [&] { return sumWorkByModule(profile.catalog(), *method, filter, progress); });
}

}  // namespace etscope
