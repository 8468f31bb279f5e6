// Places nested boxes from the inside out. An open box is laid out alone, with an entry at its top for each
// box outside that feeds it, and an exit at its bottom for each of its own that feeds one outside. To the box
// around it, it is then one item with those points, and a wire is its routes on every level, joined.
#pragma once

#include "model/display/graph/boxes/box_tree.h"

namespace etscope {

/// Gives the picture's captioned boxes their rectangles, and adds its wires.
void arrange(GraphPicture& picture, const BoxTree& tree, const Progress& progress);

}  // namespace etscope
