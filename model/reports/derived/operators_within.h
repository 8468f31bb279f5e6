#pragma once

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

/// The rows of `operators` that count towards a module or a class. Where the filter's words found that
/// module itself, its operators need not hold them too.
Table operatorsWithin(const Profile& profile, Filter filter, const Subject& scope, const Progress& progress);

}  // namespace etscope
