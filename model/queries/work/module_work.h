#pragma once

#include <string>
#include <unordered_map>

#include "model/queries/work/work_items.h"

namespace etscope {

/// The work of each module with all below it.
struct ModuleWork {
    /// By path, as moduleTimes() gives it.
    std::unordered_map<std::string, Work> byPath;

    Work of(const std::string& path) const;
};

/// On the filter's backend. Asking again costs nothing.
std::shared_ptr<const ModuleWork> moduleWork(const Profile& profile, const Workload& workload,
                                             const Filter& filter, const Progress& progress);

}  // namespace etscope
