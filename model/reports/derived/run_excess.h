#pragma once

#include "model/base/progress.h"
#include "model/queries/time/workload.h"
#include "model/reports/table/listing.h"

namespace etscope {

/// Why one run took as long as it did: each operator's time in it against its median over the method's
/// runs, largest excess first. No rows for a block that is not a run.
Listing runExcess(const Profile& profile, const Filter& filter, BlockId block, const Progress& progress);

}  // namespace etscope
