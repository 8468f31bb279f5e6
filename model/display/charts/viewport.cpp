#include "model/display/charts/viewport.h"

#include <algorithm>

namespace etscope {

Viewport Viewport::scaled(double factor, double fraction) const {
    const double start = at(fraction) - fraction * length() * factor;
    return {start, start + length() * factor};
}

Viewport Viewport::panned(double fraction) const {
    return {at(fraction), at(1 + fraction)};
}

Viewport Viewport::showing(Viewport part) const {
    const double start = std::min(part.from, std::max(from, part.to - length()));
    return {start, start + length()};
}

Viewport Viewport::confined(Viewport bounds, double minimum) const {
    const double span = std::max(std::min(length(), bounds.length()), minimum);
    const double start = std::max(std::min(at(0.5) - span / 2, bounds.to - span), bounds.from);
    return {start, start + span};
}

}  // namespace etscope
