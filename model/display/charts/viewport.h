// The part of a horizontal axis that is on screen.
#pragma once

namespace etscope {

struct Viewport {
    double from = 0;
    double to = 1;

    double length() const { return to - from; }
    /// 0 at the left edge and 1 at the right.
    double fractionOf(double position) const { return (position - from) / length(); }
    double at(double fraction) const { return from + fraction * length(); }
    bool operator==(const Viewport&) const = default;

    /// `factor` times as long, with what is at `fraction` of its width staying there.
    Viewport scaled(double factor, double fraction) const;
    /// Moved by a fraction of its length.
    Viewport panned(double fraction) const;
    /// Moved no further than needed to show `part`, or its start if it is too long.
    Viewport showing(Viewport part) const;
    /// Moved and cut to lie within `bounds`, and no shorter than `minimum`.
    Viewport confined(Viewport bounds, double minimum) const;
};

}  // namespace etscope
