// Where the events of one block lie on the host's clock. The timeline and the trace export both draw this.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/store/block.h"
#include "model/store/catalog.h"

namespace etscope {

class Profile;

struct Span {
    Ticks start;
    Ticks length;

    Ticks end() const { return start + length; }
    bool operator==(const Span&) const = default;
};

/// From the outermost to the innermost.
enum class Lane { Method, Instruction, Phase, DelegateOp };
inline constexpr std::array kLanes{Lane::Method, Lane::Instruction, Lane::Phase, Lane::DelegateOp};

/// Slices that overlap go to further rows of their lane. Only the last row may hold overlaps.
constexpr int kMaxRowsPerLane = 6;

struct Slice {
    /// Counted from the block's start. The length is always the one recorded.
    Span span;
    SiteId site;
    Lane lane = Lane::Instruction;
    int row = 0;
};

struct PlacedBlock {
    /// The run or load itself; all of the block if it has neither, as after a failure.
    Span whole;
    /// What ran within it, ordered by lane and then by start.
    std::vector<Slice> slices;
};

/// Places a block's events, given one offset and one duration for each site of its sequence.
///
/// A kernel stands for its dispatch too, and counters have no place. Events on another clock, and invented
/// ones that miss their call, move into the call as one piece: to its accelerator phase if it has one.
/// They are left out if they take longer than the call, which is then charged whole.
PlacedBlock placeEvents(const Catalog& catalog, const SiteSequence& sequence, std::span<const Ticks> offsets,
                        std::span<const Ticks> durations, Ticks blockLength);

PlacedBlock placeBlock(const Profile& profile, const Block& block);

}  // namespace etscope
