#pragma once

#include <vector>

#include "model/loading/weights/weight_places.h"
#include "model/store/database.h"

namespace etscope {

/// The file's parts and items, and each method's inputs, outputs, operators or constant value.
void storeSize(Database& database, const Program& program, const WeightPlaces& weights);

/// What the .ptd files hold, and what the program needs and none of them has.
void storeExternalWeights(Database& database, const Bundle& bundle, const WeightPlaces& weights,
                          std::vector<Diagnostic>& diagnostics);

}  // namespace etscope
