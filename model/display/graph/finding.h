// Finding boxes in a picture: under the pointer, in view, and by the keyboard.
#pragma once

#include <optional>
#include <vector>

#include "model/display/graph/picture.h"

namespace etscope {

/// The innermost. Never the root.
std::optional<BoxId> boxAt(const GraphPicture& picture, Point point);
std::optional<BoxId> boxWithKey(const GraphPicture& picture, const BoxKey& key);

struct VisibleParts {
    /// Each before those within it, and without the root.
    std::vector<BoxId> boxes;
    std::vector<const Wire*> wires;
};

/// It enters no box that lies outside `view` or is lower than `leastHeight`, so its cost is that of what
/// shows.
VisibleParts visibleParts(const GraphPicture& picture, const Rect& view, double leastHeight);

enum class GraphMove { ToProducer, ToConsumer, Left, Right };

/// Along an edge to the nearest box, or sideways to the nearest at about the same height. From an open box,
/// down leads into it.
std::optional<BoxId> boxBeside(const GraphPicture& picture, BoxId from, GraphMove move);

}  // namespace etscope
