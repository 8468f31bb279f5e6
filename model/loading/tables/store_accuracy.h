#pragma once

#include <map>
#include <vector>

#include "model/records/bundle.h"
#include "model/store/block.h"
#include "model/store/database.h"

namespace etscope {

/// Compares each run's outputs with those of its test case, from the .bpte or else the record.
void storeAccuracy(Database& database, const Bundle& bundle, const Catalog& catalog, const Blocks& blocks,
                   const std::map<BlockId, std::vector<RawTensor>>& outputs,
                   std::vector<Diagnostic>& diagnostics);

}  // namespace etscope
