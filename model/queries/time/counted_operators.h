// The operators of an accelerator that counts cycles for them and gives no time, such as QNN's.
#pragma once

#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct CountedOperator {
    const SiteInfo* site = nullptr;
    /// In the site's own unit.
    double median = 0;
    double mean = 0;
    /// Of the medians of all operators of its call.
    double shareOfCall = 0;
};

/// The costliest first. Among several calls, a share counts for as much as its call takes.
std::vector<CountedOperator> countedOperators(const Profile& profile, const Workload& workload,
                                              const Progress& progress);

}  // namespace etscope
