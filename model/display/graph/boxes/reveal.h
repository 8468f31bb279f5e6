// What must be open, or shown at all, for the user to see some vertices.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/display/graph/flow/method_flow.h"

namespace etscope {

/// Opens the groups around the span, and no more.
void openAround(VertexSpan span, const GroupTree& nesting, OpenedGroups& opened);

/// The next of `matches` in the picture's order, going round at the end. Layers that are drawn once count
/// once.
std::optional<VertexId> nextMatch(std::span<const VertexId> matches, const MatchStep& step,
                                  const GroupTree& nesting, const OpenedGroups& opened);

/// The drawn vertices of the spans, and those within two edges above or below. Ascending. Of very many, it
/// takes the first.
std::vector<VertexId> neighbourhoodOf(std::span<const VertexSpan> spans, const DrawnFlow& drawn);

}  // namespace etscope
