// The one call of igraph.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace etscope {

/// An x for each vertex, such that few edges cross and most run straight down. Every vertex counts as a
/// point, and every edge must lead to the next layer. Any thread may call it. Throws Error.
std::vector<double> sugiyamaPositions(std::span<const int> layers,
                                      std::span<const std::pair<std::size_t, std::size_t>> edges);

}  // namespace etscope
