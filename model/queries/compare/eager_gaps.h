// How far does each logged result lie from what PyTorch computed for the same node? Both come from one
// export, so a tensor that has been traced to its node is paired by that node's name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/base/progress.h"
#include "model/records/eager_results.h"
#include "model/store/tables/eager_gap_row.h"

namespace etscope {

class Profile;

/// The codes of the diagnostics that hold the two sentences below.
constexpr std::string_view kEagerVerdictCode = "eager-accuracy";
constexpr std::string_view kEagerUnpairedCode = "eager-unpaired";

struct EagerGaps {
    /// In order of execution.
    std::vector<EagerGapRow> rows;
    std::string verdict;
    /// What is in no row, and why. May be empty.
    std::string unpaired;
};

/// `logged` holds the tensors of one run of `method`, with their values.
EagerGaps measureEagerGaps(const Profile& logged, MethodId method, const EagerResults& eager,
                           const Progress& progress);

/// Whether the profile was opened with eager results, even if none could be paired.
bool wasComparedWithEager(const Profile& profile);

}  // namespace etscope
