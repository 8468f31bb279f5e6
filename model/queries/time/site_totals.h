// Sums of the events that a backend logs besides operators' times.
#pragma once

#include <cstdint>
#include <vector>

#include "model/base/progress.h"
#include "model/store/profile.h"

namespace etscope {

struct SiteTotal {
    const SiteInfo* site = nullptr;
    InstructionId instruction;
    std::int64_t count = 0;
    /// Of its durations in ticks, or of a counter's values.
    double sum = 0;
    /// Each value of a counter of one operator.
    std::vector<Ticks> values;
};

/// The sites of one role that lie in an instruction, over all of a group's runs, in order of first
/// appearance. Runs without such a site are not read.
std::vector<SiteTotal> siteTotals(const Profile& profile, const RunGroup& group, SiteRole role,
                                  const Progress& progress);

}  // namespace etscope
