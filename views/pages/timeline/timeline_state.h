#pragma once

#include <QObject>
#include <memory>
#include <optional>

#include "model/base/time_scale.h"
#include "model/display/timeline/occurrences.h"
#include "model/display/timeline/scene.h"

namespace etscope {

/// What the timeline and its overview strip both show, and every way to move through it.
/// All members but setScene() and hasScene() need a scene.
class TimelineState : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Null for none. Shows all of it, without its idle time if that is most of it.
    void setScene(std::shared_ptr<const Scene> scene);
    bool hasScene() const { return scene_ != nullptr && !scene_->timeline().blocks().empty(); }
    const Scene& scene() const { return *scene_; }
    const std::shared_ptr<const Scene>& sharedScene() const { return scene_; }
    const Timeline& timeline() const { return scene_->timeline(); }

    /// Slices outside `passing` are faded.
    void setFilter(SliceSet passing, const TimeScale& scale);
    bool passes(SliceRef slice) const { return !passing_ || passing_->contains(timeline(), slice); }
    const TimeScale& scale() const { return scale_; }

    TimeAxis::Idle idle() const { return idle_; }
    /// Keeps the same times in view.
    void setIdle(TimeAxis::Idle idle);
    const TimeAxis& axis() const { return scene_->axis(idle_); }
    Viewport whole() const;
    Viewport view() const { return view_; }
    void setView(Viewport view);
    std::vector<BlockId> runsIn(Viewport part) const;
    void zoomTo(SliceRef slice);
    /// To the current slice, or to the selected module's slices around it.
    void zoomToSelection();

    /// Follows a selection that was made elsewhere: its nearest occurrence becomes current, and is shown.
    void highlight(const Subject& subject);
    const Subject& selection() const { return selection_; }
    bool selectsModule() const { return selection_.module && !selection_.op && !selection_.instruction; }
    bool isSelected(SliceRef slice) const { return selected_.contains(timeline(), slice); }
    std::optional<SliceRef> current() const { return current_; }

    // These emit chosen().
    void choose(const Hit& hit);
    /// To the selection's next occurrence within the filter; with only a method selected, to its next run.
    void stepToOccurrence(Direction direction);
    /// To the slice beside the current one, or to the nearest in the track above or below.
    void stepAlong(Direction direction);
    void stepAcross(Direction direction);

signals:
    void changed();
    void chosen(const etscope::Subject& subject);

private:
    Viewport extentOf(Span span) const;
    /// Of the slice, or for a module, a class or a type, of all its slices in that run.
    Viewport extentAround(SliceRef slice) const;
    SliceRef blockInView() const;
    std::optional<SliceRef> firstOccurrenceIn(BlockId block) const;
    void select(const Subject& subject);
    void moveTo(SliceRef slice, const Subject& subject);
    void bringIntoView(SliceRef slice);

    std::shared_ptr<const Scene> scene_;
    std::optional<SliceSet> passing_;
    TimeScale scale_;
    TimeAxis::Idle idle_ = TimeAxis::Idle::Shown;
    Viewport view_;
    Subject selection_;
    SliceSet selected_;
    std::optional<SliceRef> current_;
};

}  // namespace etscope
