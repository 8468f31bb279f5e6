#pragma once

#include <string>
#include <unordered_map>

#include "model/queries/work/work_items.h"

namespace etscope {

/// By path, as moduleTimes() gives it: the work of each module with all below it, on the filter's backend.
std::unordered_map<std::string, Work> moduleWork(const Profile& profile, const Workload& workload,
                                                 const Filter& filter, const Progress& progress);

}  // namespace etscope
