#pragma once

#include <set>

#include "model/records/bundle.h"
#include "model/store/block.h"
#include "model/store/database.h"

namespace etscope {

/// Stores each description whose dumps are open, and lets it name their blocks and mark their warm-up.
void storeRecordings(Database& database, const Bundle& bundle, Catalog& catalog, Blocks& blocks);

/// The stored runs whose inputs cannot be those of the test case whose turn it is: made-up ones, and
/// repeats of the user's files.
std::set<BlockId> runsOfNoTestCase(const Database& database);

}  // namespace etscope
