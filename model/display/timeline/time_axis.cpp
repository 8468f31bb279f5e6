#include "model/display/timeline/time_axis.h"

#include <algorithm>
#include <cmath>

namespace etscope {

TimeAxis::TimeAxis(const std::vector<Span>& blocks, Idle idle) : pieces_(blocks) {
    if (idle == Idle::Shown || blocks.empty()) {
        pieces_ = {Span{{}, blocks.empty() ? Ticks{} : blocks.back().end()}};
    }
    for (const Span& piece : pieces_) {
        positions_.push_back(length_);
        length_ += fractional(piece.length).count;
    }
}

double TimeAxis::positionOf(Ticks time) const {
    const auto next = std::upper_bound(pieces_.begin() + 1, pieces_.end(), time,
                                       [](Ticks at, const Span& piece) { return at < piece.start; });
    const std::size_t piece = next - pieces_.begin() - 1;
    const Ticks within = std::clamp(time - pieces_[piece].start, Ticks{}, pieces_[piece].length);
    return positions_[piece] + fractional(within).count;
}

Ticks TimeAxis::timeAt(double position) const {
    // A tick beyond the end, so that a search from there finds nothing.
    const double clamped = std::clamp(position, 0.0, length_ + 1);
    const std::size_t piece =
        std::lower_bound(positions_.begin() + 1, positions_.end(), clamped) - positions_.begin() - 1;
    return pieces_[piece].start + Ticks{static_cast<std::int64_t>(std::ceil(clamped - positions_[piece]))};
}

}  // namespace etscope
