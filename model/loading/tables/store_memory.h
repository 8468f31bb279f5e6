#pragma once

#include "model/records/bundle.h"
#include "model/store/database.h"

namespace etscope {

void storeMemoryPlan(Database& database, const Program& program);
void storeAllocations(Database& database, const Bundle& bundle);

}  // namespace etscope
