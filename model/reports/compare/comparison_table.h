#pragma once

#include "model/base/progress.h"
#include "model/queries/compare/entries.h"
#include "model/reports/table/table.h"

namespace etscope {

/// Largest slow-down first; in the tree, among siblings. Of the filter, only what hides rows counts. A row
/// is significant only if it changes by more than the fraction `minimumChange`.
Table comparisonTable(const Comparison& comparison, CompareLevel level, const Filter& filter,
                      double minimumChange, const Progress& progress);

}  // namespace etscope
