#include "model/layout/viewport.h"

#include <algorithm>
#include <cmath>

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

double roundStep(double minimum) {
    const double power = std::pow(10.0, std::floor(std::log10(minimum)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= minimum) {
            return multiple * power;
        }
    }
    return 10 * power;
}

}  // namespace etscope
