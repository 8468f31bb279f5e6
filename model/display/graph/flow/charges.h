// Which vertices does each row of a run stand for? A row's time is never split: where it may belong to
// several vertices, it goes to the smallest box that holds them all.
#pragma once

#include <optional>
#include <vector>

#include "model/display/graph/flow/flow.h"
#include "model/queries/time/workload.h"

namespace etscope {

struct Charge {
    OperatorId op;
    FractionalTicks mean;
    /// Ascending. Empty for a row that no vertex stands for.
    std::vector<VertexId> vertices;
    /// Whether the time of those vertices lies in it. It does not for a call's own overhead.
    bool holdsTheirTime = true;
};

struct Charges {
    /// One for each row of the workload but its overhead.
    std::vector<Charge> all;
    /// The row that is a vertex's alone. A kernel has one even if it never ran.
    IdVector<VertexId, std::optional<OperatorId>> rowOf;
};

Charges chargesOf(const Profile& profile, const Workload& workload, const Flow& flow,
                  const Progress& progress);

}  // namespace etscope
