// What one picture of the timeline holds. Its size and its cost are bounded by its width in pixels.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/display/charts/viewport.h"
#include "model/display/timeline/time_axis.h"
#include "model/display/timeline/track.h"

namespace etscope {

/// Maps a viewport of an axis onto pixel columns.
struct Projection {
    const TimeAxis& axis;
    Viewport viewport;
    int width = 1;

    double columnOf(Ticks time) const { return viewport.fractionOf(axis.positionOf(time)) * width; }
    Ticks timeAt(double column) const { return axis.timeAt(viewport.at(column / width)); }
};

/// A slice in pixel columns, cut to the frame and at least one column wide. `right` is not part of it.
struct Bar {
    std::size_t index = 0;
    int left = 0;
    int right = 0;

    int width() const { return right - left; }
};

Bar barOf(const Track& track, std::size_t index, const Projection& projection);

/// From left to right. Of the slices that share a column, the longest stands for all.
std::vector<Bar> visibleBars(const Track& track, const Projection& projection);

/// The bar at a column, or else the nearest within `reach` columns.
std::optional<Bar> barNear(std::span<const Bar> bars, int column, int reach);

}  // namespace etscope
