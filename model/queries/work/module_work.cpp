#include "model/queries/work/module_work.h"

#include "model/base/module_path.h"
#include "model/queries/last_result.h"
#include "model/queries/module_tree.h"

namespace etscope {
namespace {

ModuleWork sumWorkByModule(const ModuleTree& tree, const MethodWork& method, const Filter& filter,
                           const Progress& progress) {
    const Catalog& catalog = *tree.catalog;
    ModuleWork sums(tree.nodes.size());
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
            sums[tree.nodeOf[*id]].add(work);
        }
    }
    return sums;
}

}  // namespace

std::shared_ptr<const ModuleWork> moduleWork(const Profile& profile, const Workload& workload,
                                             const Filter& filter, const Progress& progress) {
    const std::shared_ptr<const MethodWork> method = methodWork(profile, workload, progress);
    return lastResult(profile, std::tuple(method, filter.backend, filter.foldRepeats), [&] {
        return sumWorkByModule(*moduleTree(profile, workload.method, filter.foldRepeats), *method, filter,
                               progress);
    });
}

}  // namespace etscope
