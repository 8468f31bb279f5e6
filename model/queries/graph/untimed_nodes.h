// What became of the nodes of a delegate call that none of its timed operators ran. Backends do not say, so
// it is inferred: a batch norm or a clamp after an operator that can absorb it was fused into that, a view
// or a dropout needs no work, and anything else may lie in the call's operators that have no module.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct UntimedNodes {
    /// The modules, ancestors included, all of whose work was fused away, each with the modules whose
    /// operators do it. A module that is called twice may have two.
    std::map<ModuleId, std::set<ModuleId>> fusedInto;
    /// By call: the modules whose work may lie in its operators that have no module.
    std::map<std::optional<InstructionId>, std::vector<ModuleId>> unplaced;
};

/// Worked out once for each set of rows, and kept in Profile::cache(). Empty without a record.
const UntimedNodes& untimedNodes(const Profile& profile, const Workload& workload);

/// Whether it is the model's own work inside a delegate, but nothing ties it to a module.
bool isUnplaced(const OperatorInfo& op);

}  // namespace etscope
