// One method at a glance: what to change, how long it takes, and where that time goes.

#include <algorithm>
#include <utility>

#include "model/base/statistics.h"
#include "model/base/text/escape.h"
#include "model/queries/last_result.h"
#include "model/queries/runs/run_ends.h"
#include "model/reports/derived/rankings.h"
#include "model/reports/report.h"
#include "views/charts/run_chart.h"
#include "views/charts/time_parts.h"
#include "views/pages/fold_box.h"
#include "views/pages/overview/findings_list.h"
#include "views/pages/overview/latency_figures.h"
#include "views/pages/overview/size_chart.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr std::size_t kCostliestRows = 20;

struct Conclusions {
    std::vector<Advice> advice;
    std::vector<Finding> findings;
};

struct OverviewFacts {
    /// The same object while only the filter's words change.
    std::shared_ptr<const Conclusions> conclusions;
    /// Those of them that are to be listed.
    std::vector<Finding> findings;
    Table latency;
    std::optional<LoadTime> load;
    Table operators;
    Table counted;
    Table modules;
    std::vector<TimePart> parts;
    /// The runs that count, and all of the method's.
    RunGroup chosen;
    RunGroup all;
    std::string recording;
    std::vector<SizeCurve> sizes;
    bool isWarmedUp = false;
};

OverviewFacts gatherOverview(const Profile& profile, Filter filter, const Progress& progress) {
    const Filter runs{.method = filter.method, .skip = filter.skip, .runs = filter.runs};
    const std::shared_ptr<const Workload> workload = measure(profile, runs, progress).at(0);
    filter.top = kCostliestRows;
    // Words in the filter change neither of these, which take longest.
    const auto conclusions = lastResult(profile, std::pair(runs, profile.timeScale()), [&] {
        return Conclusions{adviceFor(profile, *workload, progress), findings(profile, runs, progress)};
    });
    return {.conclusions = conclusions,
            .findings = conclusions->findings,
            .latency = runReport("methods", profile, runs, progress),
            .load = loadTimeOf(profile, *workload),
            .operators = costliestOperators(profile, filter, progress),
            .counted = costliestCounted(profile, filter, progress),
            .modules = costliestModules(profile, filter, progress),
            .parts = timeByComputeUnit(profile.catalog(), *workload),
            .chosen = static_cast<const RunGroup&>(*workload),
            .all = groupRuns(profile, {.method = filter.method}).at(0),
            .recording = describeRecording(profile, *workload),
            .sizes = sizeCurves(profile, runs),
            .isWarmedUp = followsWarmUp(profile, *workload)};
}

class OverviewPage : public Page {
public:
    explicit OverviewPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          findings_(new FindingsList(windowState)),
          latency_(new LatencyFigures),
          recording_(mutedLabel()),
          split_(new SegmentChart(tr("Where a run's time goes"))),
          runs_(new RunChart(tr("Latency run by run"))),
          sizes_(new XyChart(tr("Median run by size"))),
          operators_(new ReportView(
              windowState,
              {"overview-operators", tr("Costliest operators"), {"op", "p50", "module", "share", "shapes"}})),
          counted_(
              new ReportView(windowState, {.id = "overview-counted",
                                           .title = tr("Costliest on the accelerator"),
                                           .columns = {"op", "share_of_call", "module", "median", "unit"},
                                           .followsSelection = false,
                                           .essentialColumns = 2})),
          modules_(new ReportView(windowState, {.id = "overview-modules",
                                                .title = tr("Costliest modules"),
                                                .columns = {"module", "self_p50", "share", "class"},
                                                .essentialColumns = 2})),
          costliest_(sectionRow({foldable(new Section(operators_->accessibleName(), operators_)),
                                 new Section(counted_->accessibleName(), counted_),
                                 new Section(modules_->accessibleName(), modules_)})),
          content_(new EmptyState(arrange())) {
        fillWith(*this, content_);
        counted_->parentWidget()->hide();
        sizes_->parentWidget()->hide();
        recording_->setObjectName("recording");
        recording_->hide();

        linkToSelection(*runs_, windowState);
        connect(runs_, &RunChart::runActivated, this, revealOn("timeline"));
        connect(operators_, &ReportView::subjectActivated, this, revealOn("operators"));
        connect(counted_, &ReportView::subjectActivated, this, revealOn("delegates"));
        connect(modules_, &ReportView::subjectActivated, this, revealOn("modules"));
        connect(runs_, &RunChart::rangeChosen, this, [&windowState](BlockId first, BlockId last) {
            windowState.editFilter([&](Filter& filter) { filter.runs = BlockSet(first, last); });
        });
    }

    /// Unless another has the focus, the chart of runs is the one worth saving.
    Chart* chart() const override {
        return split_->hasFocus() || sizes_->hasFocus() || !runs_->isVisible() ? Page::chart() : runs_;
    }

private:
    QWidget* foldable(Section* section) {
        QWidget* box = foldBox(windowState(), "foldOverview");
        // So that the table stays level with those beside it.
        box->setFixedHeight(fontMetrics().height());
        section->addControl(box);
        return section;
    }

    QWidget* arrange() {
        auto* runs = new Section(runs_->accessibleName(), runs_);
        runs->setNote(tr("Click a run to select it, or drag to count only some"));
        costliest_->setMinimumHeight(8 * fontMetrics().height());
        QWidget* charts = sectionRow({runs, new Section(sizes_->accessibleName(), sizes_)});
        charts->setMinimumHeight(9 * fontMetrics().height());
        runs_->setMinimumHeight(7 * fontMetrics().height());
        return sectionColumn({{findings_}, {latency_}, {recording_}, {split_}, {costliest_, 5}, {charts, 4}});
    }

    std::function<void(const Subject&)> revealOn(const std::string& page) {
        return [this, page](const Subject& subject) {
            windowState().reveal(page, subject, windowState().filter().text);
        };
    }

    void forget() override {
        listed_ = {};
        findings_->setFindings({}, {});
        runs_->setRuns({});
        latency_->clear();
        recording_->clear();
        split_->setEmptyText({});
        split_->setBars({});
        sizes_->setPlot({});
    }

    void refresh() override {
        if (std::optional<Explanation> why = whyNoRuns()) {
            if (!windowState().catalog().has(FileKind::Dump)) {
                why->advice +=
                    "\n\n" + tr("Meanwhile, the other pages show what the open files hold, without times.");
            }
            query_.cancel();
            content_->explain(*why);
            return;
        }
        query_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return gatherOverview(profile, filter, progress);
            },
            [this](OverviewFacts facts) { present(std::move(facts)); });
    }

    void present(OverviewFacts facts) {
        presentRankings(facts);
        // Typing in the filter must not close the advice that the user opened.
        if (const std::pair list(facts.conclusions, facts.findings.size());
            std::exchange(listed_, list) != list) {
            findings_->setFindings(facts.conclusions->advice, facts.findings);
        }
        const bool countsFirstRun =
            facts.chosen.runs.empty() || facts.chosen.runs.front() == facts.all.runs.front();
        latency_->setReport(facts.latency, countsFirstRun && !facts.isWarmedUp);
        presentRecording(facts);
        latency_->setLoad(facts.load, windowState().timeScale());
        split_->setEmptyText(tr("The device's clock did not advance during these runs."));
        showAsShares(*split_, namedParts(facts.parts), windowState().timeScale());
        presentRuns(facts.chosen, std::move(facts.all));
        content_->showContent();
    }

    void presentRecording(const OverviewFacts& facts) {
        recording_->setText(toQString(printable(shortened(facts.recording, 600))));
        recording_->setVisible(!facts.recording.empty());
        sizes_->setPlot(latencyBySize(facts.sizes, facts.chosen.label, windowState().timeScale()));
        sizes_->parentWidget()->setVisible(!facts.sizes.empty());
    }

    /// Takes the tables, and the finding that stands in for the modules when there are none.
    void presentRankings(OverviewFacts& facts) {
        const bool hasModules = !facts.modules.rows.empty();
        const auto opaque = std::ranges::find(facts.findings, Finding::Kind::OpaqueCalls, &Finding::kind);
        QString whyNone = windowState().catalog().has(FileKind::Record)
                              ? tr("None of the time that is shown belongs to a single module.")
                              : tr("Add the ETRecord of this export to see time by module.");
        if (!hasModules && facts.counted.rows.empty() && opaque != facts.findings.end() &&
            !windowState().filter().hidesRows()) {
            whyNone = toQString(printable(opaque->text));
            // Left alone, the list would say that nothing stands out.
            if (facts.findings.size() + facts.conclusions->advice.size() > 1) {
                facts.findings.erase(opaque);
            }
        }
        modules_->setEmptyText(whyNone);
        modules_->setAccessibleDescription(hasModules ? QString() : whyNone);
        counted_->parentWidget()->setVisible(!facts.counted.rows.empty());
        modules_->parentWidget()->setVisible(hasModules || facts.counted.rows.empty());
        operators_->setTable(std::move(facts.operators));
        counted_->setTable(std::move(facts.counted));
        modules_->setTable(std::move(facts.modules));
        shareWidthByNeed(*costliest_);
    }

    void presentRuns(const RunGroup& chosen, RunGroup all) {
        const FractionalTicks middle = median(chosen.totals);
        RunChart::Content content{
            .groups = {{{}, neutralColor()}, {tr("left out by the filter"), overheadColor()}},
            .rule = XyRule{Qt::Horizontal, middle.count,
                           tr("median %1").arg(durationText(middle, windowState().timeScale()))},
            .scale = windowState().timeScale()};
        for (const BlockId run : all.runs) {
            content.groupOf.push_back(std::ranges::binary_search(chosen.runs, run) ? 0 : 1);
        }
        content.runs = std::move(all);
        runs_->setRuns(std::move(content));
        showSelection();
    }

    void showSelection() override { runs_->highlight(windowState().selection().block); }

    Query query_;
    FindingsList* findings_;
    LatencyFigures* latency_;
    QLabel* recording_;
    SegmentChart* split_;
    RunChart* runs_;
    XyChart* sizes_;
    ReportView* operators_;
    ReportView* counted_;
    ReportView* modules_;
    QWidget* costliest_;
    EmptyState* content_;
    /// What `findings_` shows, with the number of findings.
    std::pair<std::shared_ptr<const Conclusions>, std::size_t> listed_;
};

}  // namespace

Page* makeOverviewPage(WindowState& windowState) {
    return new OverviewPage(windowState);
}

}  // namespace etscope
