#include "model/queries/work/module_work.h"

#include "model/base/module_path.h"

namespace etscope {

std::unordered_map<std::string, Work> moduleWork(const Profile& profile, const Workload& workload,
                                                 const Filter& filter, const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    const std::shared_ptr<const MethodWork> method = methodWork(profile, workload, progress);
    std::unordered_map<ModuleId, Work> byModule;
    for (const WorkItem& item : method->items) {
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
    std::unordered_map<std::string, Work> byPath;
    for (const auto& [id, work] : byModule) {
        const std::string& path = catalog.modules[id].path;
        byPath[filter.foldRepeats ? foldRepeats(path) : path].add(work);
    }
    return byPath;
}

}  // namespace etscope
