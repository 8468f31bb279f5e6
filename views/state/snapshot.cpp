#include "views/state/snapshot.h"

#include <algorithm>
#include <functional>

#include "model/base/statistics.h"
#include "model/measure/workload.h"

namespace etscope {

Snapshot Snapshot::of(const Profile& profile) {
    std::vector<RunGroup> groups = groupRuns(profile, {});
    std::ranges::stable_sort(groups, std::greater{}, [](const RunGroup& group) { return sum(group.totals); });
    Snapshot snapshot{profile.sharedCatalog(), profile.sharedBlocks(), profile.timeScale(), {}};
    for (const RunGroup& group : groups) {
        snapshot.methods.push_back(group.label);
    }
    return snapshot;
}

}  // namespace etscope
