#pragma once

#include "model/measure/filter.h"
#include "model/table/table.h"

namespace etscope {

class Profile;

/// The tree of a `modules` report with each module's own operators below it, so that the rows below a
/// module add up to its total. An operator's row has an `op`; the mean of either kind is its `per_run`.
/// `modules` must come from the same filter, without its text.
Table flameTree(const Table& modules, const Profile& profile, const Filter& filter);

}  // namespace etscope
