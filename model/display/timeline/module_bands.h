// The timeline in the model's own terms: which modules were running, from the outermost inwards.
#pragma once

#include <vector>

#include "model/display/timeline/frame.h"
#include "model/display/timeline/timeline.h"

namespace etscope {

/// Neighbouring operators of one run that lie in the same module.
struct ModuleBand {
    ModuleId module;
    /// The band above, if there is one, else the root.
    ModuleId outer;
    BlockId block;
    /// The leftmost of its operators that are in view.
    SliceRef first;
    int row = 0;
    int left = 0;
    int right = 0;
};

/// Bands are joined from a frame's bars, and so take no memory for each event.
class ModuleBands {
public:
    ModuleBands(const Timeline& timeline, int maxRows);

    /// None when no operator has a module.
    int rows() const { return rows_; }
    /// `bars` holds the visible bars of each of the timeline's tracks.
    std::vector<ModuleBand> join(const Timeline& timeline, const std::vector<std::vector<Bar>>& bars) const;

private:
    /// For each module, itself and those around it, outermost first, without the root and mere containers.
    IdVector<ModuleId, std::vector<ModuleId>> nests_;
    int rows_ = 0;
};

}  // namespace etscope
