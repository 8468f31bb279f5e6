#include "views/state/snapshot.h"

#include "model/queries/runs/method_costs.h"

namespace etscope {

Snapshot Snapshot::of(const Profile& profile) {
    Snapshot snapshot{profile.sharedCatalog(), profile.sharedBlocks(), profile.timeScale(), {}};
    for (const MethodCost& method : methodCosts(profile, {})) {
        snapshot.methods.push_back(method.label);
    }
    return snapshot;
}

}  // namespace etscope
