// Lays out the inside of one module. Boxes stand in layers, and an edge that passes a layer gets a place of
// its own in it. Edges turn only in the gaps between layers, so none crosses a box.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "model/display/graph/geometry.h"

namespace etscope {

/// The room below a box for the label of the tensor that leaves it.
constexpr double kLabelHeight = 15;

struct LevelItem {
    enum class Role {
        /// Where an edge comes in at the top, or leaves at the bottom.
        Entry,
        Exit,
        /// A box that belongs at the top.
        Source,
        Box,
    };

    Role role = Role::Box;
    Size size;
    bool hasLabelBelow = false;
};

/// Each x counts from its item's left side. Links that leave from one point share their way down.
struct LevelLink {
    std::size_t from = 0;
    std::size_t to = 0;
    double fromX = 0;
    /// Absent where it may arrive anywhere along the top.
    std::optional<double> toX;
};

struct Level {
    Size size;
    /// The top left of each item.
    std::vector<Point> corners;
    /// For each link, points that never rise.
    std::vector<std::vector<Point>> routes;
};

/// Each link must lead to a later item. The same arguments give the same result.
Level layOutLevel(std::span<const LevelItem> items, std::span<const LevelLink> links);

}  // namespace etscope
