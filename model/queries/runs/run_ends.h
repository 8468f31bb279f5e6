// What lies around a method's finished runs: its load, and the runs that stopped half way.
#pragma once

#include <optional>
#include <string>

#include "model/store/profile.h"

namespace etscope {

struct LoadTime {
    Ticks total;
    /// How many loads that sums. More than one only when the dump does not say which was this method's.
    int loads = 1;
    /// Whether it is known to be this method's.
    bool own = false;
};

/// The load in the dump of the group's first run. Absent without runs, or when that dump has no load.
std::optional<LoadTime> loadTimeOf(const Profile& profile, const RunGroup& group);

/// `Loading took 80.0 ms, and the first run 1.10 ms.` Empty without a load.
std::string describeLoad(const Profile& profile, const RunGroup& group);

/// The last instruction that a failed run logged, which is where it stopped: the runtime logs the one that
/// fails. Null when it logged none.
const SiteInfo* lastInstructionOf(const Profile& profile, const Block& block);

/// `instruction 1, aten::embedding.out in table, at failing.py:8`.
std::string describeInstruction(const Catalog& catalog, const SiteInfo& site);

}  // namespace etscope
