#include "model/display/timeline/frame.h"

#include <algorithm>
#include <cmath>

namespace etscope {
namespace {

int wholeColumn(Ticks time, const Projection& projection) {
    return static_cast<int>(std::clamp(std::floor(projection.columnOf(time)), 0.0, 1.0 * projection.width));
}

}  // namespace

Bar barOf(const Track& track, std::size_t index, const Projection& projection) {
    const Span span = track.span(index);
    const int left = std::min(wholeColumn(span.start, projection), projection.width - 1);
    return {index, left, std::max(wholeColumn(span.end(), projection), left + 1)};
}

std::vector<Bar> visibleBars(const Track& track, const Projection& projection) {
    std::vector<Bar> bars;
    const Ticks leftEdge = projection.timeAt(0);
    std::size_t next = track.firstFrom(leftEdge);
    if (next > 0 && projection.columnOf(track.span(next - 1).end()) > 0) {
        bars.push_back(barOf(track, next - 1, projection));
    }
    while (next < track.size() && projection.columnOf(track.span(next).start) < projection.width) {
        const int column = wholeColumn(track.span(next).start, projection);
        const std::size_t end = std::max(track.firstFrom(projection.timeAt(column + 1)), next + 1);
        bars.push_back(barOf(track, track.longest(next, end), projection));
        next = end;
    }
    return bars;
}

std::optional<Bar> barNear(std::span<const Bar> bars, int column, int reach) {
    std::optional<Bar> nearest;
    for (const Bar& bar : bars) {
        const int distance = std::max({bar.left - column, column - (bar.right - 1), 0});
        if (distance <= reach) {
            nearest = bar;
            reach = distance;
        }
    }
    return nearest;
}

}  // namespace etscope
