// The Overview's lists. They rank by medians, so that a cold or a disturbed run does not lead them.
#pragma once

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

/// The `operators` report, with `share` as a fraction of the median run.
Table costliestOperators(const Profile& profile, const Filter& filter, const Progress& progress);

/// The modules that have time of their own, so that no time appears twice. The root is left out: what it
/// holds is overhead and time that has no module.
Table costliestModules(const Profile& profile, const Filter& filter, const Progress& progress);

/// The operators that an accelerator counts and does not time, by their share of the call.
Table costliestCounted(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
