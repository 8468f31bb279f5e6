// Logging tensors inflates times, so the run that is held against PyTorch never joins the profile's runs. It
// is loaded as a profile of its own, with the same program and record, and only the differences are kept.
#pragma once

#include <vector>

#include "model/base/progress.h"
#include "model/records/backend.h"
#include "model/records/bundle.h"
#include "model/store/database.h"
#include "model/store/tables/eager_gap_row.h"

namespace etscope {

/// Takes the eager results out of `bundle`, and adds what it found to the bundle's diagnostics.
std::vector<EagerGapRow> compareEagerResults(Bundle& bundle, const BackendSet& backends,
                                             const Progress& progress);
void storeEagerGaps(Database& database, const std::vector<EagerGapRow>& gaps);

}  // namespace etscope
