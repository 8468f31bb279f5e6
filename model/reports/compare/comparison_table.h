#pragma once

#include "model/base/progress.h"
#include "model/queries/compare/entries.h"
#include "model/reports/compare/difference_order.h"

namespace etscope {

/// In the tree, `order` is that of siblings. Of the filter, only what hides rows counts. A row
/// is significant only if it changes by more than the fraction `minimumChange`.
Table comparisonTable(const Comparison& comparison, CompareLevel level, const Filter& filter,
                      double minimumChange, const Progress& progress,
                      DifferenceOrder order = DifferenceOrder::Increase);

}  // namespace etscope
