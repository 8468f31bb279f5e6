// Tables in which a row stands for several operators. Choosing it selects them all.
#pragma once

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

enum class OperatorFigures { Times, TimesAndWork };

/// The report `operators`. If the filter folds repeated layers, the rows that differ only in a layer's number
/// are added up.
Table foldedOperators(const Profile& profile, const Filter& filter, const Progress& progress,
                      OperatorFigures figures = OperatorFigures::TimesAndWork);

/// The report `fallbacks` as a tree: each cause, and below it its kernels, folded in the same way.
Table fallbacksByCause(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
