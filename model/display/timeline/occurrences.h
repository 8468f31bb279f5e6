// Which slices a selection or a filter means, and how to step through them.
#pragma once

#include <optional>
#include <vector>

#include "model/base/progress.h"
#include "model/display/timeline/timeline.h"
#include "model/queries/filter.h"

namespace etscope {

/// Slices, given by their sites and their blocks.
struct SliceSet {
    std::vector<bool> sites;
    std::vector<bool> blocks;
    /// Whether the blocks' own slices, in the method track, belong to it.
    bool wholeBlocks = false;

    bool contains(const Timeline& timeline, SliceRef slice) const;
};

/// The slices of the chosen blocks that pass the filter's text, module and backend.
SliceSet slicesPassing(const Timeline& timeline, const Profile& profile, const Filter& filter,
                       const Progress& progress);

/// Every occurrence of a subject in its method's blocks. Of a run or a method, those blocks themselves.
SliceSet occurrencesOf(const Timeline& timeline, const Subject& subject);

enum class Direction { Forward, Backward };

/// The nearest slice of the set after or before `from`, or without one, the set's first or last.
std::optional<SliceRef> nextOccurrence(const Timeline& timeline, const SliceSet& set,
                                       std::optional<SliceRef> from, Direction direction);

/// From the first to the last slice of the set in the same block as `slice`, which belongs to the set.
Span stretchAround(const Timeline& timeline, const SliceSet& set, SliceRef slice);

}  // namespace etscope
