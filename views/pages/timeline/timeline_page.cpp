// Every load and run over time, and below it what set one run apart from the rest.

#include <QLabel>

#include "model/queries/runs/notable_runs.h"
#include "model/reports/derived/run_excess.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/pages/timeline/overview_strip.h"
#include "views/pages/timeline/timeline_chart.h"
#include "views/pages/timeline/timeline_controls.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// What the filter changes. The scene itself stays.
struct FilteredTimeline {
    SliceSet passing;
    std::optional<BlockId> typical;
    std::optional<BlockId> slowest;
};

FilteredTimeline filterTimeline(const Profile& profile, const Scene& scene, const Filter& filter,
                                const Progress& progress) {
    FilteredTimeline filtered{slicesPassing(scene.timeline(), profile, filter, progress)};
    if (const std::vector<RunGroup> groups = groupRuns(profile, filter); !groups.empty()) {
        filtered.typical = typicalRun(groups.front());
        filtered.slowest = slowestRun(groups.front());
    }
    return filtered;
}

class TimelinePage : public Page {
public:
    explicit TimelinePage(WindowState& windowState)
        : Page(windowState),
          sceneQuery_(windowState),
          filterQuery_(windowState),
          runQuery_(windowState),
          state_(new TimelineState(this)),
          chart_(new TimelineChart(*state_)),
          operators_(new ReportView(windowState, {"run-excess",
                                                  tr("Operators of one run"),
                                                  {"op", "excess", "module", "per_run", "p50", "share"}})),
          run_(new Section({}, operators_)) {
        auto* controls = new TimelineControls(*state_, *chart_);
        content_ = new EmptyState(arrange(controls));
        fillWith(*this, content_);
        chart_->setEmptyText(tr("Laying out the events…"));
        operators_->setEmptyText(tr("Select a finished run to see which operators made it slow."));
        linkToSelection(*chart_, windowState);

        connect(state_, &TimelineState::chosen, &windowState, &WindowState::select);
        connect(chart_, &TimelineChart::runsDragged, this, &TimelinePage::limitTo);
        connect(operators_, &ReportView::subjectActivated, this, [this] { state_->zoomToSelection(); });
        connect(controls, &TimelineControls::slowestRunWanted, this, &TimelinePage::showSlowestRun);
        connect(controls, &TimelineControls::runsInViewWanted, this,
                [this] { limitTo(state_->runsIn(state_->view())); });
    }

private:
    QWidget* arrange(QWidget* controls) {
        QLabel* hint =
            mutedLabel(tr("Turn the wheel to zoom and Shift+drag to pan. Drag over runs to count only those, "
                          "on every page."));
        run_->setMinimumHeight(8 * fontMetrics().height());
        return sectionColumn({{controls}, {new OverviewStrip(*state_)}, {chart_, 3}, {hint}, {run_, 2}});
    }

    QWidget* keyboardHome() const override { return chart_; }

    void forget() override {
        sceneQuery_.cancel();
        filterQuery_.cancel();
        runQuery_.cancel();
        operators_->setTable({});
        state_->setScene(nullptr);
        laidOut_.reset();
        shownMethod_.reset();
        typical_ = slowest_ = explained_ = std::nullopt;
    }

    void refresh() override {
        if (windowState().blocks().empty()) {
            content_->explain(whyNoRuns().value_or(missingFile(FileKind::Dump)));
            return;
        }
        content_->showContent();
        if (laidOut_ != windowState().snapshot().blocks) {
            forget();
            laidOut_ = windowState().snapshot().blocks;
            sceneQuery_.ask(
                [](const Profile& profile, const Progress& progress) {
                    return std::make_shared<const Scene>(profile, progress);
                },
                [this](std::shared_ptr<const Scene> scene) {
                    state_->setScene(std::move(scene));
                    applyFilter();
                });
        } else if (state_->hasScene()) {
            applyFilter();
        }
    }

    void applyFilter() {
        filterQuery_.ask(
            [scene = state_->sharedScene(), filter = windowState().filter()](const Profile& profile,
                                                                             const Progress& progress) {
                return filterTimeline(profile, *scene, filter, progress);
            },
            [this](FilteredTimeline filtered) {
                typical_ = filtered.typical;
                slowest_ = filtered.slowest;
                state_->setFilter(std::move(filtered.passing), windowState().timeScale());
                followMethod();
                explained_.reset();
                showSelection();
            });
    }

    /// Starts at a typical run, unless it was a click here that chose the method.
    void followMethod() {
        const bool isAnother = shownMethod_ != windowState().filter().method;
        shownMethod_ = windowState().filter().method;
        const bool chosenHere = state_->current() && state_->selection() == windowState().selection();
        if (isAnother && typical_ && !chosenHere) {
            state_->zoomTo(sliceOf(*typical_));
        }
    }

    void showSelection() override {
        if (!state_->hasScene() || filterQuery_.isPending()) {
            return;
        }
        Subject subject = windowState().selection();
        if (subject == Subject{}) {
            subject.method = windowState().filter().method.value_or("");
        }
        state_->highlight(subject);
        if (!subject.op) {
            // No row stands for it, and the top rows are those that explain a run.
            operators_->scrollToTop();
        }
        const std::optional<SliceRef> current = state_->current();
        // Overhead has no slice, but may name its run.
        explainRun(current         ? state_->timeline().blockOf(*current).id
                   : subject.block ? subject.block
                                   : typical_);
    }

    void explainRun(std::optional<BlockId> block) {
        if (!block) {
            runQuery_.cancel();
            run_->setTitle(tr("No run is selected"));
            operators_->setTable({.columns = operators_->listing().head().columns});
        } else if (block != explained_) {
            runQuery_.ask(
                [filter = windowState().filter(), block = *block](const Profile& profile,
                                                                  const Progress& progress) {
                    return runExcess(profile, filter, block, progress);
                },
                [this, block = *block](Listing listing) { showRun(block, std::move(listing)); });
        }
        explained_ = block;
    }

    void showRun(BlockId id, Listing listing) {
        const Block& block = windowState().blocks()[id];
        const Ticks length = state_->timeline().span(sliceOf(id)).length;
        run_->setTitle(toQString(state_->scene().titleOf(block)) + ": " +
                       durationText(fractional(length), windowState().timeScale()));
        run_->setNote(block.kind != BlockKind::Run ? QString()
                      : id == typical_             ? tr("A typical run")
                      : id == slowest_             ? tr("The slowest run")
                                                   : QString());
        operators_->setListing(std::move(listing));
    }

    void showSlowestRun() {
        if (slowest_) {
            state_->choose({.slice = sliceOf(*slowest_)});
            state_->zoomToSelection();
        }
    }

    void limitTo(const std::vector<BlockId>& runs) {
        if (runs.empty()) {
            emit windowState().announced(tr("No finished run lies in that range."));
            return;
        }
        Filter filter = windowState().filter();
        filter.runs = BlockSet(runs.front(), runs.back());
        const auto labelOf = [this](BlockId run) { return windowState().blocks()[run].label; };
        if (std::ranges::find(runs, filter.method, labelOf) == runs.end()) {
            filter.method = labelOf(runs.front());
            shownMethod_ = filter.method;
        }
        windowState().setFilter(filter);
    }

    Query sceneQuery_;
    Query filterQuery_;
    Query runQuery_;
    TimelineState* state_;
    TimelineChart* chart_;
    ReportView* operators_;
    Section* run_;
    EmptyState* content_ = nullptr;

    /// The blocks that the scene was asked for.
    std::shared_ptr<const Blocks> laidOut_;
    std::optional<std::string> shownMethod_;
    std::optional<BlockId> typical_;
    std::optional<BlockId> slowest_;
    /// The run that the table shows.
    std::optional<BlockId> explained_;
};

}  // namespace

Page* makeTimelinePage(WindowState& windowState) {
    return new TimelinePage(windowState);
}

}  // namespace etscope
