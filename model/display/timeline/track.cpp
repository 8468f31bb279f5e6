#include "model/display/timeline/track.h"

#include <algorithm>
#include <limits>

namespace etscope {
namespace {

constexpr std::size_t kFanOut = 16;
constexpr std::size_t kMilestoneGap = 64;
constexpr std::uint32_t kLongLength = std::numeric_limits<std::uint32_t>::max();

}  // namespace

void Track::append(Span span, SiteId site) {
    if (span.length.count >= kLongLength) {
        longLengths_.emplace(size(), span.length);
    }
    if (size() % kMilestoneGap == 0) {
        milestones_.push_back(span.start);
    }
    starts_.push_back(span.start);
    lengths_.push_back(static_cast<std::uint32_t>(std::min<std::int64_t>(span.length.count, kLongLength)));
    sites_.push_back(site);
}

void Track::buildPyramid() {
    for (std::size_t below = size(); below >= kFanOut; below /= kFanOut) {
        const std::size_t level = pyramid_.size();
        std::vector<Peak> entries(below / kFanOut);
        for (std::size_t position = 0; position < entries.size() * kFanOut; ++position) {
            Peak& best = entries[position / kFanOut];
            const Peak peak = peakAt(level, position);
            best = position % kFanOut == 0 || peak.length > best.length ? peak : best;
        }
        pyramid_.push_back(std::move(entries));
    }
}

std::size_t Track::firstFrom(Ticks time) const {
    const std::size_t passed = std::ranges::lower_bound(milestones_, time) - milestones_.begin();
    const std::size_t end = std::min(passed * kMilestoneGap, size());
    std::size_t first = passed == 0 ? 0 : (passed - 1) * kMilestoneGap;
    // Reading on is quicker than halving, over so few.
    while (first < end && starts_[first] < time) {
        ++first;
    }
    return first;
}

std::size_t Track::longest(std::size_t first, std::size_t last) const {
    Peak best = peakAt(0, first);
    const auto consider = [&](Peak peak) { best = peak.length > best.length ? peak : best; };
    // Each level takes the ragged ends, and leaves whole groups to the one above.
    for (std::size_t level = 0; first < last; ++level, first /= kFanOut, last /= kFanOut) {
        while (first < last && first % kFanOut != 0) {
            consider(peakAt(level, first++));
        }
        while (first < last && last % kFanOut != 0) {
            consider(peakAt(level, --last));
        }
    }
    return best.slice;
}

Ticks Track::length(std::size_t index) const {
    return lengths_[index] == kLongLength ? longLengths_.at(index) : Ticks{lengths_[index]};
}

Track::Peak Track::peakAt(std::size_t level, std::size_t position) const {
    return level == 0 ? Peak{length(position), position} : pyramid_[level - 1][position];
}

}  // namespace etscope
