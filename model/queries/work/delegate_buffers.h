// No backend reports the tensors that it holds, so they are estimated from the graph. A delegate is taken to
// run its nodes in the graph's order; to keep a quantised tensor as integers; to fold a batch norm, a clamp
// or a quantisation into the operator before it; and to need no room for a reshaped tensor.
#pragma once

#include <map>
#include <optional>

#include "model/base/progress.h"
#include "model/records/tensors/tally.h"
#include "model/store/profile.h"

namespace etscope {

struct LiveActivations {
    /// Without weights, and without the call's inputs and outputs, for which the caller has the room.
    Tally peakBytes;
    /// The first node at which they are all alive. Absent when the call keeps none.
    std::optional<NodeId> peakNode;
};

struct DelegatedNode {
    /// What it reads and writes as an operator of its own. Absent for a node in no delegate.
    std::optional<Tally> bytesMoved;
    /// It is taken to need no operator of its own.
    bool isFolded = false;
};

struct DelegateBuffers {
    IdVector<NodeId, DelegatedNode> nodes;
    /// For each call that has nodes in the graph.
    std::map<InstructionId, LiveActivations> calls;
};

/// Worked out once, and kept in Profile::cache().
const DelegateBuffers& delegateBuffers(const Profile& profile, MethodId method, const Progress& progress);

}  // namespace etscope
