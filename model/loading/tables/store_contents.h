#pragma once

#include "model/base/progress.h"
#include "model/loading/weights/weight_places.h"
#include "model/store/block.h"
#include "model/store/database.h"

namespace etscope {

/// Stores what the program holds and what the runs logged, and returns what it finds amiss. `refined`, if
/// present, stands in for the bundle's program.
std::vector<Diagnostic> storeContents(Database& database, const Bundle& bundle,
                                      const std::optional<Program>& refined, const WeightPlaces& weights,
                                      const Catalog& catalog, const Blocks& blocks, const Progress& progress);

}  // namespace etscope
