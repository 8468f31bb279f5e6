// What it costs to leave a delegate and come back. Inside a partition, a backend keeps its own layout and
// reshapes for free. At an edge it must hand over a plain tensor.
#pragma once

#include <span>
#include <vector>

#include "model/queries/time/operator_rows.h"

namespace etscope {

/// The kernels between two delegate calls.
struct Gap {
    /// Never empty.
    std::vector<const OperatorRow*> kernels;
    /// The operators of the two calls that only move data, and lie towards the gap. No file says why a
    /// backend runs one, so this is inferred.
    std::vector<OperatorId> edges;
};

/// `rows` are all of one method. No operator is in two gaps.
std::vector<Gap> gapsBetweenCalls(std::span<const OperatorRow> rows);

}  // namespace etscope
