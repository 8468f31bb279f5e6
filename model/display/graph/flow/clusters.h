// Nodes in a row that a reader takes for one thing, though no module holds them alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/queries/graph/graph_nodes.h"

namespace etscope {

struct NodeCluster {
    /// Positions in the order that was given.
    std::size_t first = 0;
    std::size_t end = 0;
    /// The operator that they were decomposed from. Empty for nodes that need none of the method's inputs,
    /// such as those that build a mask.
    std::string_view originalOp;
};

/// Ascending and apart, each within one module. `graph` may be empty.
std::vector<NodeCluster> clustersOf(std::span<const NodeRow* const> order, const Graph& graph);

}  // namespace etscope
