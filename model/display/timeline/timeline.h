// Every load and run of a profile on one clock. Immutable, so the window's thread may hold it.
#pragma once

#include <memory>
#include <vector>

#include "model/base/progress.h"
#include "model/display/timeline/track.h"
#include "model/queries/subject.h"

namespace etscope {

struct SliceRef {
    std::size_t track = 0;
    std::size_t index = 0;

    bool operator==(const SliceRef&) const = default;
};

/// The first track has one slice for each block, in their order.
constexpr std::size_t kMethodTrack = 0;

inline SliceRef sliceOf(BlockId block) {
    return {kMethodTrack, block.index()};
}

class Timeline {
public:
    /// One pass over all events. Throws Cancelled.
    Timeline(const Profile& profile, const Progress& progress);

    const Catalog& catalog() const { return *catalog_; }
    const Blocks& blocks() const { return *blocks_; }
    /// Ordered by lane and row. None but the first is empty.
    const std::vector<Track>& tracks() const { return tracks_; }
    /// Where each block lies with all of its events. They follow each other without overlap.
    const std::vector<Span>& extents() const { return extents_; }
    /// The sites of the blocks' site sequences. The catalog also has those of other methods that would fit.
    const std::vector<const SiteInfo*>& sitesInUse() const { return sitesInUse_; }
    /// The share of the trace in which nothing was loaded or run.
    double idleShare() const;

    Span span(SliceRef slice) const { return tracks_[slice.track].span(slice.index); }
    const Block& blockOf(SliceRef slice) const;
    /// Null for a slice of the method track.
    const SiteInfo* siteOf(SliceRef slice) const;
    /// Where a block's slices begin in a track; for the id after the last block, the track's size.
    std::size_t firstSliceOf(BlockId block, std::size_t track) const {
        return firstSlices_[track][block.index()];
    }
    /// What choosing the slice selects.
    Subject subjectOf(SliceRef slice) const;

private:
    std::shared_ptr<const Catalog> catalog_;
    std::shared_ptr<const Blocks> blocks_;
    std::vector<Track> tracks_;
    /// By track, then by block.
    std::vector<std::vector<std::size_t>> firstSlices_;
    std::vector<Span> extents_;
    std::vector<const SiteInfo*> sitesInUse_;
};

}  // namespace etscope
