#pragma once

#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct DataFlow {
    std::vector<OperatorId> producers;
    std::vector<OperatorId> consumers;
    /// It is a kernel that may run any of several nodes, so none are listed.
    bool inDoubt = false;
};

/// The rows next to `op` in the record's graph. Nodes that no row times, such as views and fused
/// activations, are looked through. Empty without a record.
DataFlow dataFlowOf(const Profile& profile, const Workload& workload, OperatorId op);

}  // namespace etscope
