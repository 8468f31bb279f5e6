#include "model/display/timeline/timeline.h"

#include <algorithm>
#include <set>

#include "model/store/profile.h"

namespace etscope {
namespace {

/// Keeps the sums of a damaged file's times from overflowing.
constexpr Ticks kEndOfTime{std::int64_t{1} << 61};

std::vector<Track> everyPossibleTrack() {
    std::vector<Track> tracks;
    for (const Lane lane : kLanes) {
        for (int row = 0; row < kMaxRowsPerLane; ++row) {
            tracks.emplace_back(lane, row);
        }
    }
    return tracks;
}

std::size_t possibleTrackOf(const Slice& slice) {
    return static_cast<std::size_t>(slice.lane) * kMaxRowsPerLane + slice.row;
}

Span onTimeline(Span span, Span extent) {
    const Ticks start = std::min(span.start, extent.length);
    return {extent.start + start, std::min(span.length, extent.length - start)};
}

std::vector<const SiteInfo*> sitesOfBlocks(const Profile& profile) {
    std::set<const SiteSequence*> sequences;
    std::set<SiteId> ids;
    for (const Block& block : profile.blocks()) {
        if (const SiteSequence& sequence = profile.sitesOf(block); sequences.insert(&sequence).second) {
            ids.insert(sequence.begin(), sequence.end());
        }
    }
    std::vector<const SiteInfo*> sites;
    sites.reserve(ids.size());
    for (const SiteId id : ids) {
        sites.push_back(&profile.catalog().sites[id]);
    }
    return sites;
}

}  // namespace

Timeline::Timeline(const Profile& profile, const Progress& progress)
    : catalog_(profile.sharedCatalog()),
      blocks_(profile.sharedBlocks()),
      sitesInUse_(sitesOfBlocks(profile)) {
    std::vector<Track> tracks = everyPossibleTrack();
    std::vector<std::vector<std::size_t>> firstSlices(tracks.size());
    const auto markBlockBoundary = [&] {
        for (std::size_t track = 0; track < tracks.size(); ++track) {
            firstSlices[track].push_back(tracks[track].size());
        }
    };

    for (const Block& block : *blocks_) {
        progress.stopIfCancelled();
        markBlockBoundary();
        const Ticks start =
            std::clamp(block.start, extents_.empty() ? Ticks{} : extents_.back().end(), kEndOfTime);
        const Span extent{start, std::clamp(block.length, Ticks{}, kEndOfTime - start)};
        extents_.push_back(extent);

        const PlacedBlock placed = placeBlock(profile, block);
        tracks[kMethodTrack].append(onTimeline(placed.whole, extent), {});
        for (const Slice& slice : placed.slices) {
            tracks[possibleTrackOf(slice)].append(onTimeline(slice.span, extent), slice.site);
        }
    }
    markBlockBoundary();

    for (std::size_t track = 0; track < tracks.size(); ++track) {
        if (track == kMethodTrack || tracks[track].size() > 0) {
            tracks[track].buildPyramid();
            tracks_.push_back(std::move(tracks[track]));
            firstSlices_.push_back(std::move(firstSlices[track]));
        }
    }
}

double Timeline::idleShare() const {
    if (extents_.empty() || extents_.back().end() == Ticks{}) {
        return 0;
    }
    Ticks busy;
    for (const Span& extent : extents_) {
        busy += extent.length;
    }
    return 1 - fractional(busy).count / fractional(extents_.back().end()).count;
}

const Block& Timeline::blockOf(SliceRef slice) const {
    if (slice.track == kMethodTrack) {
        return blocks()[BlockId(slice.index)];
    }
    const std::vector<std::size_t>& firsts = firstSlices_[slice.track];
    return blocks()[BlockId(std::upper_bound(firsts.begin(), firsts.end(), slice.index) - firsts.begin() -
                            1)];
}

const SiteInfo* Timeline::siteOf(SliceRef slice) const {
    return slice.track == kMethodTrack ? nullptr : &catalog_->sites[tracks_[slice.track].site(slice.index)];
}

Subject Timeline::subjectOf(SliceRef slice) const {
    const Block& block = blockOf(slice);
    Subject subject{.method = block.label, .block = block.id};
    if (const SiteInfo* site = siteOf(slice)) {
        subject.instruction = site->instruction;
        subject.op = site->ownOperator();
        if (subject.op) {
            subject.module = catalog_->modules[catalog_->operators[*subject.op].module].path;
        }
    }
    return subject;
}

}  // namespace etscope
