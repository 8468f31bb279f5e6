// The columns on arithmetic and bytes, so that every report words and marks them alike.
#pragma once

#include <optional>

#include "model/queries/work/work_items.h"
#include "model/reports/table/table.h"

namespace etscope {

namespace column {
Column macs();
Column gflops();
Column ioBytes();
}  // namespace column

/// Adds the row's next cell: empty where the count is unknown, and marked where it is a bound.
void appendTally(Row& row, const std::optional<Tally>& tally);
/// Adds the cells of those three columns. `median` is the time that goes with the work.
void appendWork(Row& row, const Work& work, std::optional<FractionalTicks> median, bool timeIsEstimated,
                const TimeScale& scale);

/// The first, second or third of those cells.
Cell workCell(std::size_t which, const Work& work, std::optional<FractionalTicks> median,
              const TimeScale& scale);

}  // namespace etscope
