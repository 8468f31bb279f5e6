#pragma once

#include <vector>

#include "model/queries/work/work_items.h"

namespace etscope {

/// The work of each module with all below it, by its node in moduleTree().
using ModuleWork = std::vector<Work>;

/// On the filter's backend. Asking again costs nothing.
std::shared_ptr<const ModuleWork> moduleWork(const Profile& profile, const Workload& workload,
                                             const Filter& filter, const Progress& progress);

}  // namespace etscope
