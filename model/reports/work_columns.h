// The columns on arithmetic and bytes, so that every report words and marks them alike.
#pragma once

#include <optional>

#include "model/records/tensors/tally.h"
#include "model/reports/table/table.h"

namespace etscope {

namespace column {
Column macs();
}  // namespace column

/// Adds the row's next cell: empty where the count is unknown, and marked where it is a bound.
void appendTally(Row& row, const std::optional<Tally>& tally);

}  // namespace etscope
