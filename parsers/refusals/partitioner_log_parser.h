#pragma once

#include "model/base/bytes.h"
#include "model/base/progress.h"
#include "model/records/partitioners/partitioner_log.h"

namespace etscope {

/// Whether text is our own list of refusals, or has lines that a partitioner logged.
bool isPartitionerLog(Bytes text, const Progress& progress);

/// Throws FormatError.
PartitionerLog parsePartitionerLog(Bytes text, const Progress& progress);

}  // namespace etscope
