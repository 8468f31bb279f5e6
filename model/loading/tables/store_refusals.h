#pragma once

#include "model/base/progress.h"
#include "model/loading/matching/matched_inputs.h"
#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

/// Ties the bundle's partitioner logs to nodes, and lists each among the catalog's files. One that cannot be
/// used gets a diagnostic.
void storeRefusals(Database& database, const Bundle& bundle, const MatchedInputs& matched, Catalog& catalog,
                   const Progress& progress);

}  // namespace etscope
