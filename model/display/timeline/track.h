#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "model/display/timeline/placement.h"

namespace etscope {

/// One row of the timeline: slices in order of start, at 17 bytes each. A pyramid over them finds the
/// longest of any range in logarithmic time, so drawing costs by the pixel and not by the slice.
class Track {
public:
    Track(Lane lane, int row) : lane_(lane), row_(row) {}

    /// Starts must not decrease.
    void append(Span span, SiteId site);
    /// To be called once, after the last append().
    void buildPyramid();

    Lane lane() const { return lane_; }
    int row() const { return row_; }
    std::size_t size() const { return starts_.size(); }
    Span span(std::size_t index) const { return {starts_[index], length(index)}; }
    SiteId site(std::size_t index) const { return sites_[index]; }

    /// The first slice that starts at or after `time`, or size().
    std::size_t firstFrom(Ticks time) const;
    /// The longest slice of the range [first, last), which must not be empty.
    std::size_t longest(std::size_t first, std::size_t last) const;

private:
    /// It repeats the slice's length, since looking that up would miss the cache at every step.
    struct Peak {
        Ticks length;
        std::size_t slice = 0;
    };

    Ticks length(std::size_t index) const;
    /// Level 0 is the slices themselves.
    Peak peakAt(std::size_t level, std::size_t position) const;

    Lane lane_;
    int row_;
    std::vector<Ticks> starts_;
    /// A few of the starts, evenly spaced, so that most steps of a search stay in the cache.
    std::vector<Ticks> milestones_;
    /// The few lengths that do not fit are in `longLengths_`.
    std::vector<std::uint32_t> lengths_;
    std::map<std::size_t, Ticks> longLengths_;
    std::vector<SiteId> sites_;
    /// Each entry is the longest slice of a group of entries one level below.
    std::vector<std::vector<Peak>> pyramid_;
};

}  // namespace etscope
