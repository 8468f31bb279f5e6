#pragma once

#include "model/base/progress.h"
#include "model/records/bundle.h"
#include "model/store/block.h"
#include "model/store/database.h"

namespace etscope {

/// Stores what the program holds and what the runs logged, and returns what it finds amiss.
std::vector<Diagnostic> storeContents(Database& database, const Bundle& bundle, const Catalog& catalog,
                                      const Blocks& blocks, const Progress& progress);

}  // namespace etscope
