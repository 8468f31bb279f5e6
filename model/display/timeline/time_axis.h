#pragma once

#include <vector>

#include "model/display/timeline/placement.h"

namespace etscope {

/// Turns times into positions, which are ticks too. It can close the gaps between blocks, so that short
/// runs that lie far apart stand side by side.
class TimeAxis {
public:
    enum class Idle { Shown, Hidden };

    /// `blocks` follow each other without overlap.
    TimeAxis(const std::vector<Span>& blocks, Idle idle);

    /// The position of the last block's end.
    double length() const { return length_; }
    double positionOf(Ticks time) const;
    /// The earliest whole tick at or after a position.
    Ticks timeAt(double position) const;

private:
    /// The stretches of time that the axis shows, and the position at which each begins.
    std::vector<Span> pieces_;
    std::vector<double> positions_;
    double length_ = 0;
};

}  // namespace etscope
