// Which nodes does a partitioner's log speak of? Logs name a node, a handle, or only an operator and its
// tensors, and hardly ever the method.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/base/progress.h"
#include "model/records/export_record.h"
#include "model/records/partitioners/partitioner_log.h"
#include "model/store/tables/refusal_row.h"

namespace etscope {

/// At most one row for each node and backend, and none where the log can be read in two ways. Absent when the
/// log is of another export.
std::optional<std::vector<LoggedRefusalRow>> matchLog(
    const PartitionerLog& log, const std::map<MethodId, const RecordedMethod*>& methods,
    const Progress& progress);

}  // namespace etscope
