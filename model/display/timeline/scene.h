// A timeline with all that is needed to draw it. It depends on no filter, selection or zoom.
#pragma once

#include <string_view>
#include <vector>

#include "model/display/timeline/frame.h"
#include "model/display/timeline/module_bands.h"
#include "model/display/timeline/timeline.h"

namespace etscope {

/// One line of the picture: a track, or else a row of module bands.
struct SceneRow {
    /// Of the lane that this row begins. Empty for its further rows.
    std::string_view title;
    std::optional<std::size_t> track;
    int bandRow = 0;
};

struct Frame {
    /// By track.
    std::vector<std::vector<Bar>> bars;
    /// Absent when no run is wide enough for its modules to be told apart.
    std::optional<std::vector<ModuleBand>> bands;
};

/// What is under the pointer.
struct Hit {
    std::optional<SliceRef> slice;
    std::optional<ModuleBand> band;
};

class Scene {
public:
    /// Throws Cancelled.
    Scene(const Profile& profile, const Progress& progress);

    const Timeline& timeline() const { return timeline_; }
    const TimeAxis& axis(TimeAxis::Idle idle) const {
        return idle == TimeAxis::Idle::Shown ? withIdle_ : withoutIdle_;
    }
    /// From top to bottom: methods, modules, instructions, phases, and operators inside delegates.
    const std::vector<SceneRow>& rows() const { return rows_; }
    /// `decode, run 7`, `load decode`, `decode, failed run`.
    std::string titleOf(const Block& block) const;

    Frame frame(const Projection& projection) const;
    Hit hit(const Projection& projection, std::size_t row, int column) const;
    std::optional<Subject> subjectOf(const Hit& hit) const;

    /// The runs that lie at least partly between two times.
    std::vector<BlockId> runsBetween(Ticks from, Ticks to) const;
    /// The slice of a track that is nearest to a time. The track must not be empty.
    SliceRef sliceNear(std::size_t track, Ticks time) const;

private:
    Timeline timeline_;
    TimeAxis withIdle_;
    TimeAxis withoutIdle_;
    ModuleBands modules_;
    std::vector<SceneRow> rows_;
    /// Each run's position among those of its label, from 1.
    IdVector<BlockId, int> runNumbers_;
};

}  // namespace etscope
