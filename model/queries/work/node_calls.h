#pragma once

#include <optional>

#include "model/base/progress.h"
#include "model/store/profile.h"

namespace etscope {

/// Absent for a node that is in no delegate.
using NodeCalls = IdVector<NodeId, std::optional<InstructionId>>;

/// The delegate call of each node of typedGraph(). A node that lowering removed from between the nodes of one
/// call counts as that call's, so that no tensor seems to leave the call there.
NodeCalls nodeCalls(const Profile& profile, MethodId method, const Progress& progress);

}  // namespace etscope
