// igraph orders each layer, but takes every vertex for a point. This gives them their widths: it joins slots
// into columns along which edges run straight down, and moves each column towards its neighbours as far as
// the others leave room.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace etscope {

/// A place in a layer: a box, or with no width a point that an edge passes through.
struct Slot {
    int layer = 0;
    double width = 0;
    /// It only carries an edge past this layer.
    bool isBend = false;
    /// No input leads to it, so it is no part of the main path.
    bool isAside = false;
};

/// A piece of an edge from one layer to the next. Each x counts from its slot's left side.
struct Hop {
    std::size_t upper = 0;
    std::size_t lower = 0;
    double upperX = 0;
    double lowerX = 0;
};

/// The left side of each slot, from 0. No two of a layer touch.
std::vector<double> placeSlots(std::span<const Slot> slots, std::span<const Hop> hops);

}  // namespace etscope
