#pragma once

#include <vector>

#include "model/base/progress.h"
#include "model/records/bundle.h"
#include "model/store/block.h"
#include "model/store/database.h"

namespace etscope {

/// Each logged tensor with its statistics, and the accuracy of method outputs. The blocks must be stored.
void storeTensors(Database& database, const Bundle& bundle, const Catalog& catalog, const Blocks& blocks,
                  const Progress& progress, std::vector<Diagnostic>& diagnostics);

}  // namespace etscope
