#pragma once

#include "model/base/progress.h"
#include "model/records/bundle.h"
#include "model/store/database.h"

namespace etscope {

/// Stores what the program holds and what the runs logged, and adds what it finds to the diagnostics.
/// The methods and blocks must be stored already.
void storeContents(Database& database, const Bundle& bundle, const Progress& progress);

}  // namespace etscope
