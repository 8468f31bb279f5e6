// Tables in which a row stands for several operators. Choosing it selects them all.
#pragma once

#include "model/reports/listings.h"

namespace etscope {

/// Adds up those rows of an operatorListing() that differ only in a layer's number.
Listing withRepeatsFolded(const Listing& operators, const Profile& profile);

/// The report `operators`, folded in that way if the filter says so.
Listing foldedOperators(const Profile& profile, const Filter& filter, const Progress& progress,
                        OperatorFigures figures = OperatorFigures::TimesAndWork);

/// The report `fallbacks` as a tree: each cause, and below it its kernels, folded in the same way. A
/// cause whose title holds the filter's words keeps all its kernels.
Listing fallbacksByCause(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
