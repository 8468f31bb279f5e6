#pragma once

#include <vector>

#include "model/records/graph/graph.h"

namespace etscope {

/// For each node, whether ExecuTorch's constant propagation would compute it during export. It errs towards
/// no.
std::vector<bool> nodesKnownAtExport(const Graph& graph);

}  // namespace etscope
