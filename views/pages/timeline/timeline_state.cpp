#include "views/pages/timeline/timeline_state.h"

#include <algorithm>

namespace etscope {
namespace {

/// With more of the trace idle than this, runs would be specks.
constexpr double kMostlyIdle = 0.5;
constexpr double kFewestTicksInView = 20;
/// What is zoomed to leaves this much around it.
constexpr double kZoomMargin = 1.08;
/// A slice that takes less of the view than this is hard to see.
constexpr double kSmallestNoticed = 0.004;

bool namesOnlyAMethod(const Subject& subject) {
    return subject == Subject{.method = subject.method};
}

}  // namespace

void TimelineState::setScene(std::shared_ptr<const Scene> scene) {
    scene_ = std::move(scene);
    passing_.reset();
    current_.reset();
    if (hasScene()) {
        idle_ = timeline().idleShare() > kMostlyIdle ? TimeAxis::Idle::Hidden : TimeAxis::Idle::Shown;
        view_ = whole();
        select({});
    }
    emit changed();
}

void TimelineState::setFilter(SliceSet passing, const TimeScale& scale) {
    passing_ = std::move(passing);
    scale_ = scale;
    emit changed();
}

void TimelineState::setIdle(TimeAxis::Idle idle) {
    const Ticks from = axis().timeAt(view_.from);
    const Ticks to = axis().timeAt(view_.to);
    idle_ = idle;
    setView(extentOf({from, to - from}));
}

Viewport TimelineState::whole() const {
    return {0, std::max(axis().length(), kFewestTicksInView)};
}

void TimelineState::setView(Viewport view) {
    // Far into a long trace, doubles cannot tell single ticks apart.
    view_ = view.confined(whole(), std::max(kFewestTicksInView, whole().length() * 1e-12));
    emit changed();
}

std::vector<BlockId> TimelineState::runsIn(Viewport part) const {
    return scene().runsBetween(axis().timeAt(part.from), axis().timeAt(part.to));
}

void TimelineState::zoomTo(SliceRef slice) {
    setView(extentOf(timeline().span(slice)).scaled(kZoomMargin, 0.5));
}

void TimelineState::zoomToSelection() {
    setView((current_ ? extentAround(*current_) : extentOf(timeline().span(blockInView())))
                .scaled(kZoomMargin, 0.5));
}

void TimelineState::highlight(const Subject& subject) {
    if (subject == selection_) {
        return;
    }
    select(subject);
    current_.reset();
    if (!namesOnlyAMethod(subject)) {
        current_ = firstOccurrenceIn(subject.block.value_or(timeline().blockOf(blockInView()).id));
        current_ = current_ ? current_ : nextOccurrence(timeline(), selected_, {}, Direction::Forward);
    }
    if (current_) {
        bringIntoView(*current_);
    }
    emit changed();
}

void TimelineState::choose(const Hit& hit) {
    const std::optional<Subject> subject = scene().subjectOf(hit);
    if (!subject) {
        return;
    }
    select(*subject);
    current_ = hit.band ? hit.band->first : hit.slice;
    emit changed();
    emit chosen(*subject);
}

void TimelineState::stepToOccurrence(Direction direction) {
    SliceSet wanted = selected_;
    for (std::size_t block = 0; passing_ && block < wanted.blocks.size(); ++block) {
        wanted.blocks[block] = wanted.blocks[block] && passing_->blocks[block];
    }
    const SliceRef from = current_.value_or(blockInView());
    SliceSet onwards = wanted;
    if (current_ && selectsModule()) {
        // A module occurs once in a run, however many operators it has.
        onwards.blocks[timeline().blockOf(from).id.index()] = false;
    }
    std::optional<SliceRef> next = nextOccurrence(timeline(), onwards, from, direction);
    // Wraps around, as a search does.
    next = next ? next : nextOccurrence(timeline(), wanted, {}, direction);
    if (next) {
        Subject subject = selection_;
        subject.method = timeline().blockOf(*next).label;
        subject.block = timeline().blockOf(*next).id;
        moveTo(*next, subject);
    }
}

void TimelineState::stepAlong(Direction direction) {
    SliceRef slice = current_.value_or(blockInView());
    if (current_) {
        slice.index = direction == Direction::Forward ? slice.index + 1 : slice.index - 1;
    }
    if (slice.index < timeline().tracks()[slice.track].size()) {
        moveTo(slice, timeline().subjectOf(slice));
    }
}

void TimelineState::stepAcross(Direction direction) {
    const SliceRef from = current_.value_or(blockInView());
    const std::size_t track = direction == Direction::Forward ? from.track + 1 : from.track - 1;
    if (track < timeline().tracks().size()) {
        const SliceRef slice = scene().sliceNear(track, timeline().span(from).start);
        moveTo(slice, timeline().subjectOf(slice));
    }
}

Viewport TimelineState::extentOf(Span span) const {
    return {axis().positionOf(span.start), axis().positionOf(span.end())};
}

Viewport TimelineState::extentAround(SliceRef slice) const {
    const bool selectsSeveral = !selected_.wholeBlocks && !selection_.op && !selection_.instruction;
    return extentOf(selectsSeveral ? stretchAround(timeline(), selected_, slice) : timeline().span(slice));
}

SliceRef TimelineState::blockInView() const {
    return scene().sliceNear(kMethodTrack, axis().timeAt(view_.at(0.5)));
}

std::optional<SliceRef> TimelineState::firstOccurrenceIn(BlockId block) const {
    SliceSet inBlock = selected_;
    inBlock.blocks.assign(inBlock.blocks.size(), false);
    inBlock.blocks[block.index()] = selected_.blocks[block.index()];
    return nextOccurrence(timeline(), inBlock, {}, Direction::Forward);
}

void TimelineState::select(const Subject& subject) {
    selection_ = subject;
    selected_ = occurrencesOf(timeline(), subject);
}

void TimelineState::moveTo(SliceRef slice, const Subject& subject) {
    select(subject);
    current_ = slice;
    bringIntoView(slice);
    emit chosen(subject);
}

void TimelineState::bringIntoView(SliceRef slice) {
    const Viewport part = extentAround(slice);
    const Viewport block = extentOf(timeline().span(sliceOf(timeline().blockOf(slice).id)));
    const auto isNoticed = [&] { return part.length() >= view_.length() * kSmallestNoticed; };
    // A run is looked at whole, unless the view spans several anyway.
    const bool oneRunInView = view_.length() < 3 * block.length();
    if (!isNoticed() || part.length() > view_.length() || (slice.track == kMethodTrack && oneRunInView)) {
        view_ = block.scaled(kZoomMargin, 0.5);
    }
    if (!isNoticed() && part.length() > 0) {
        view_ = part.scaled(0.1 / kSmallestNoticed, 0.5);
    }
    if (part.from < view_.from || part.to > view_.to) {
        const double middle = (block.length() <= view_.length() ? block : part).at(0.5);
        view_ = view_.panned(view_.fractionOf(middle) - 0.5);
    }
    setView(view_);
}

}  // namespace etscope
