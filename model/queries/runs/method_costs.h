#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/queries/filter.h"
#include "model/store/profile.h"

namespace etscope {

struct MethodCost {
    std::string label;
    std::int64_t runs = 0;
    /// Absent without runs.
    std::optional<FractionalTicks> median;
    /// Of the time of all chosen runs of all methods.
    double share = 0;
};

/// Every method, whichever the filter names, the one that took most time first. Reads no events.
std::vector<MethodCost> methodCosts(const Profile& profile, Filter filter);

}  // namespace etscope
