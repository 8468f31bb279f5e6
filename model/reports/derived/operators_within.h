#pragma once

#include "model/reports/listings.h"

namespace etscope {

/// The rows of `operators` that count towards a module or a class. Where the filter's words found that
/// module itself, its operators need not hold them too.
Listing operatorsWithin(const Profile& profile, Filter filter, const Subject& scope,
                        const Progress& progress);

}  // namespace etscope
