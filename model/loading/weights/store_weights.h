// Every weight of the program and its .ptd files, with the operators and modules that use it. This reads
// the lists that say where weights lie, and of the weights themselves only samples.
#pragma once

#include <map>

#include "model/loading/matching/matched_inputs.h"
#include "model/loading/weights/weight_places.h"
#include "model/store/database.h"

namespace etscope {

/// Adds the places that only blobs tell of. Returns Profile::weightFiles().
std::map<int, ReadAgain> storeWeights(Database& database, const Bundle& bundle, const MatchedInputs& matched,
                                      const BackendSet& backends, const Catalog& catalog,
                                      WeightPlaces& places, const Progress& progress);

}  // namespace etscope
