#pragma once

#include "model/store/database.h"

namespace etscope {

/// A database as createSchema() leaves it. It is a copy of one that the build made, since creating the tables
/// takes a tenth of the time of opening a small bundle.
Database emptyStore();

}  // namespace etscope
