#include "model/display/timeline/placement.h"

#include <algorithm>
#include <optional>

#include "model/store/profile.h"

namespace etscope {
namespace {

bool startsEarlier(const Slice& a, const Slice& b) {
    // Of two that start together, the longer encloses the other, unless that one takes no time at all.
    const auto rank = [](Span span) { return std::pair(span.length > Ticks{}, -span.length.count); };
    return a.span.start != b.span.start ? a.span.start < b.span.start : rank(a.span) < rank(b.span);
}

void sortByStart(std::vector<Slice>& slices) {
    if (!std::is_sorted(slices.begin(), slices.end(), startsEarlier)) {
        std::stable_sort(slices.begin(), slices.end(), startsEarlier);
    }
}

bool encloses(Span outer, Span inner) {
    return inner.start >= outer.start && inner.start <= outer.end() &&
           inner.length <= outer.end() - inner.start;
}

/// Gives each slice the first row that is free at its start.
void assignRows(std::vector<Slice>& slices) {
    sortByStart(slices);
    std::array<Ticks, kMaxRowsPerLane> busyUntil{};
    for (Slice& slice : slices) {
        while (slice.row + 1 < kMaxRowsPerLane && busyUntil[slice.row] > slice.span.start) {
            ++slice.row;
        }
        busyUntil[slice.row] = std::max(busyUntil[slice.row], slice.span.end());
    }
}

/// Counts sorted slices from the first one's start. Gives their extent, if it is within `room`.
std::optional<Ticks> packWithin(std::vector<Slice>& slices, Ticks room) {
    const Ticks origin = slices.front().span.start;
    Ticks extent;
    bool gapsFit = true;
    for (Slice& slice : slices) {
        slice.span.start -= origin;
        gapsFit = gapsFit && encloses({{}, room}, slice.span);
        extent = std::max(extent, slice.span.end());
    }
    if (gapsFit) {
        return extent;
    }
    extent = {};
    for (Slice& slice : slices) {
        if (slice.span.length > room - extent) {
            return std::nullopt;
        }
        slice.span.start = extent;
        extent += slice.span.length;
    }
    return extent;
}

class Placer {
public:
    Placer(const Catalog& catalog, Ticks blockLength)
        : catalog_(catalog), block_{{}, std::max(blockLength, Ticks{})}, whole_(block_) {}

    void add(SiteId id, Span span) {
        const SiteInfo& site = catalog_.sites[id];
        if (site.placement == Placement::None) {
            return;
        }
        switch (site.role) {
            case SiteRole::Run:
            case SiteRole::Load:
                whole_ = withinBlock(span);
                break;
            case SiteRole::DelegateCall:
                settleInnerEvents(withinBlock(span));
                [[fallthrough]];
            case SiteRole::Kernel:
            case SiteRole::Other:
                keep({withinBlock(span), id, Lane::Instruction});
                break;
            case SiteRole::DelegateOp:
            case SiteRole::Phase:
                addInner(site, {span, id, site.role == SiteRole::Phase ? Lane::Phase : Lane::DelegateOp});
                break;
            case SiteRole::Dispatch:
            case SiteRole::Counter:
                break;
        }
    }

    PlacedBlock finish() {
        // A dump of whole runs has a backend's events but not their calls.
        settleInnerEvents(whole_);
        PlacedBlock placed{.whole = whole_};
        for (std::vector<Slice>& lane : lanes_) {
            assignRows(lane);
            placed.slices.insert(placed.slices.end(), lane.begin(), lane.end());
        }
        return placed;
    }

private:
    void keep(const Slice& slice) { lanes_[static_cast<std::size_t>(slice.lane)].push_back(slice); }

    /// Changes nothing unless the file is damaged.
    Span withinBlock(Span span) const {
        const Ticks length = std::min(span.length, block_.length);
        return {std::clamp(span.start, Ticks{}, block_.length - length), length};
    }

    void addInner(const SiteInfo& site, Slice slice) {
        if (site.placement != Placement::Measured) {
            foreignClock_ = foreignClock_ || site.placement == Placement::OwnClock;
            unsettled_.push_back(slice);
            return;
        }
        slice.span = withinBlock(slice.span);
        if (site.role == SiteRole::Phase && site.phaseKind == PhaseKind::Accelerator && !accelerator_) {
            accelerator_ = slice.span.start;
        }
        keep(slice);
    }

    void settleInnerEvents(Span call) {
        const auto inCall = [call](const Slice& slice) { return encloses(call, slice.span); };
        if (foreignClock_ || !std::all_of(unsettled_.begin(), unsettled_.end(), inCall)) {
            moveInto(call);
        }
        for (const Slice& slice : unsettled_) {
            keep(slice);
        }
        unsettled_.clear();
        accelerator_.reset();
        foreignClock_ = false;
    }

    void moveInto(Span call) {
        sortByStart(unsettled_);
        const std::optional<Ticks> extent = packWithin(unsettled_, call.length);
        if (!extent) {
            unsettled_.clear();
            return;
        }
        const Ticks origin = std::clamp(accelerator_.value_or(call.start), call.start, call.end() - *extent);
        for (Slice& slice : unsettled_) {
            slice.span.start += origin;
        }
    }

    const Catalog& catalog_;
    Span block_;
    Span whole_;
    std::array<std::vector<Slice>, kLanes.size()> lanes_;

    // Children precede their parent, so these wait for the next delegate call.
    std::vector<Slice> unsettled_;
    std::optional<Ticks> accelerator_;
    bool foreignClock_ = false;
};

}  // namespace

PlacedBlock placeEvents(const Catalog& catalog, const SiteSequence& sequence, std::span<const Ticks> offsets,
                        std::span<const Ticks> durations, Ticks blockLength) {
    Placer placer(catalog, blockLength);
    for (std::size_t event = 0; event < sequence.size(); ++event) {
        placer.add(sequence[event], {offsets[event], std::max(durations[event], Ticks{})});
    }
    return placer.finish();
}

PlacedBlock placeBlock(const Profile& profile, const Block& block) {
    std::vector<Ticks> offsets;
    std::vector<Ticks> durations;
    profile.readOffsets(block, offsets);
    profile.readDurations(block, durations);
    return placeEvents(profile.catalog(), profile.sitesOf(block), offsets, durations, block.length);
}

}  // namespace etscope
