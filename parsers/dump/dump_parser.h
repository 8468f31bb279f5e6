#pragma once

#include "model/base/bytes.h"
#include "model/base/progress.h"
#include "model/records/dump.h"

namespace etscope {

/// Verifies and reads an ETDump. The result does not point into `bytes`. Throws FormatError.
Dump parseDump(Bytes bytes, const Progress& progress);

}  // namespace etscope
