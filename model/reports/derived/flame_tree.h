#pragma once

#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/time/backend_times.h"
#include "model/reports/table/listing.h"

namespace etscope {

struct FlameTree {
    /// The tree of `modules` with each module's own operators below it, so that the rows below a module add
    /// up to its total. An operator's row has an `op`; the mean of either kind is its `per_run`.
    Listing listing;
    /// The filter's text, which hides no row here, and the rows that it would keep in their own reports.
    std::string search;
    std::vector<bool> found;
    /// What the operators ran on.
    std::vector<TimePart> parts;
};

/// For the filter's method.
FlameTree flameTree(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
