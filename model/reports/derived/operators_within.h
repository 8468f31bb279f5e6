#pragma once

#include "model/reports/listings.h"

namespace etscope {

/// The rows of `operators` that count towards a module or a class, for the filter's method. Where the
/// filter's words find a module, the operators in it need not hold them too. Repeated layers are folded if
/// the filter says so.
Listing operatorsWithin(const Profile& profile, const Filter& filter, const Subject& scope,
                        const Progress& progress);

}  // namespace etscope
