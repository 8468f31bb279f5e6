#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/store/profile.h"

namespace etscope {

/// The immutable parts of a profile, which the window's thread may read.
struct Snapshot {
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<const Blocks> blocks;
    TimeScale scale;
    /// What Filter::method may be, the one that took most time first.
    std::vector<std::string> methods;

    static Snapshot of(const Profile& profile);
};

}  // namespace etscope
