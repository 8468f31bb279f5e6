#pragma once

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

/// The `modules` report as a flat ranking by self time, so that no time appears twice. The root is left
/// out: what it holds is overhead and time that has no module.
Table costliestModules(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
