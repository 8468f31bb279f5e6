// What the backends took, what ran inside their calls, and what fell back to the CPU.

#include <QTabWidget>
#include <algorithm>

#include "model/base/text/format.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/report.h"
#include "model/reports/table/subjects.h"
#include "views/charts/time_parts.h"
#include "views/pages/delegates/call_browser.h"
#include "views/pages/delegates/delegate_charts.h"
#include "views/pages/fold_box.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/state/tab_places.h"
#include "views/table/report_view.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct DelegateFacts {
    FractionalTicks run;
    std::vector<TimePart> parts;
    DelegateReach reach;
    std::vector<StripStep> steps;
    CallReports calls;
    Table fallbacks;
    Table delegation;
};

DelegateFacts gatherDelegates(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto report = [&](std::string_view name) { return runReport(name, profile, filter, progress); };
    // A call stays listed while the filter narrows what is shown inside it.
    const Filter wholeCalls{
        .method = filter.method, .skip = filter.skip, .runs = filter.runs, .backend = filter.backend};
    const std::shared_ptr<const Workload> workload = measure(profile, filter, progress).at(0);
    // Apart, since GCC 12 destroys a nested member twice when a later initialiser throws.
    CallReports calls{runReport("delegates", profile, wholeCalls, progress), report("operators"),
                      runReport("phases", profile, wholeCalls, progress), report("counters")};
    return {.run = workload->mean,
            .parts = timeByBackend(profile.catalog(), *workload),
            .reach = reachOfDelegates(profile.catalog(), *workload),
            .steps = executionStrip(profile.catalog(), *workload),
            .calls = std::move(calls),
            .fallbacks = fallbacksByCause(profile, filter, progress),
            .delegation = report("delegation")};
}

class DelegatesPage : public Page {
public:
    explicit DelegatesPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          backends_(new SegmentChart(tr("Time by backend"))),
          reach_(new SegmentChart(tr("Time in delegates"))),
          strip_(new SegmentChart(tr("In order of execution"))),
          reachSection_(new Section(reach_->accessibleName(), reach_)),
          stripSection_(new Section(strip_->accessibleName(), strip_)),
          times_(sectionRow({new Section(backends_->accessibleName(), backends_), reachSection_})),
          calls_(new CallBrowser(windowState)),
          fallbacks_(new ReportView(windowState,
                                    {"fallbacks",
                                     tr("Fallbacks"),
                                     {"op", "per_run", "share", "splits", "module", "shapes", "source"}})),
          fallbacksPane_(stacked({optionRow({foldBox(windowState, "foldFallbacks"), nullptr}), fallbacks_})),
          delegation_(new ReportView(
              windowState,
              {"delegation", tr("Delegation"), {"op", "not_delegated", "delegated", "preserved"}, false})),
          delegationPane_(new EmptyState(delegation_)),
          tabs_(innerTabs("delegateTables")),
          content_(new EmptyState(sectionColumn({{stripSection_}, {times_}, {tabs_, 1}}))) {
        fillWith(*this, content_);
        tabs_->setMinimumHeight(14 * fontMetrics().height());
        tabs_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        tabs_->addTab(calls_, tr("Calls"));
        tabs_->addTab(fallbacksPane_, tr("Fallbacks"));
        tabs_->addTab(delegationPane_, tr("Delegation by operator type"));
        reach_->setEmptyText(tr("No delegate call was timed."));

        linkToSelection(*strip_, windowState);
        connect(strip_, &SegmentChart::chosen, this, &DelegatesPage::openTabOf);
        tieTabsToPlaces(*tabs_, windowState, {"delegates", "fallbacks", "delegation"});
    }

private:
    void openTabOf(const Subject& step) {
        const bool isKernel =
            step.op && windowState().catalog().operators[*step.op].kind == OperatorKind::Kernel;
        windowState().replacePage(isKernel ? "fallbacks" : "delegates");
    }

    void forget() override {
        strip_->setBars({});
        calls_->setReports({});
    }

    void refresh() override {
        if (!windowState().filter().method) {
            content_->explain(whyNoDelegates(true));
            return;
        }
        query_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return gatherDelegates(profile, filter, progress);
            },
            [this](DelegateFacts facts) { present(std::move(facts)); });
    }

    void present(DelegateFacts facts) {
        const auto kernels = std::ranges::count(
            facts.steps, OperatorKind::Kernel,
            [this](const StripStep& step) { return windowState().catalog().operators[step.op].kind; });
        const auto calls = std::ssize(facts.steps) - kernels;
        if (calls == 0) {
            content_->explain(whyNoDelegates(facts.steps.empty()));
            return;
        }
        const QString counts =
            toQString(formatCount(calls, "delegate call") + ", " + formatCount(kernels, "CPU kernel"));
        stripSection_->setNote(isTimed(facts.steps) ? tr("%1, to scale").arg(counts)
                               : windowState().catalog().has(FileKind::Dump)
                                   ? tr("%1; not timed, so not to scale").arg(counts)
                                   : tr("%1; not to scale without an ETDump").arg(counts));
        showStrip(*strip_, facts.steps, facts.run, windowState());
        presentTimes(facts);
        presentTables(std::move(facts), kernels > 0);
        content_->showContent();
        showSelection();
    }

    void presentTimes(const DelegateFacts& facts) {
        const double inOperators = facts.reach.total().count - facts.reach.betweenOperators.count;
        times_->setVisible(isTimed(facts.steps));
        showAsShares(*backends_, namedParts(facts.parts), windowState().timeScale());
        showReach(*reach_, facts.reach, windowState().timeScale());
        if (!windowState().catalog().has(FileKind::Record)) {
            reachSection_->setNote(tr("Modules need the ETRecord"));
        } else if (inOperators > 0) {
            reachSection_->setNote(
                tr("%1 of operator time has a module")
                    .arg(toQString(formatShare(facts.reach.inModules.count / inOperators))));
        } else {
            reachSection_->setNote({});
        }
    }

    void presentTables(DelegateFacts facts, bool hasKernels) {
        tabs_->setTabText(tabs_->indexOf(calls_), tr("Calls (%1)").arg(facts.calls.calls.rows.size()));
        std::size_t fallbacks = 0;
        for (const Row& row : facts.fallbacks.rows) {
            fallbacks += row.depth == 0 ? row.subject.operators.size() : 0;
        }
        tabs_->setTabText(tabs_->indexOf(fallbacksPane_), tr("Fallbacks (%1)").arg(fallbacks));
        calls_->setReports(std::move(facts.calls));
        fallbacks_->setEmptyText(hasKernels ? QString() : tr("Nothing fell back to the CPU."));
        fallbacks_->setTable(std::move(facts.fallbacks));
        delegation_->setTable(std::move(facts.delegation));
        if (windowState().catalog().has(FileKind::Record)) {
            delegationPane_->showContent();
        } else {
            delegationPane_->explain(missingFile(FileKind::Record));
        }
    }

    Explanation whyNoDelegates(bool nothingIsListed) const {
        if (nothingIsListed) {
            return whyNoRuns().value_or(missingFile(FileKind::Program));
        }
        return {
            tr("%1 calls no delegate").arg(toQString(windowState().filter().method.value_or(""))),
            tr("All of it runs as CPU kernels. To hand parts of it to a backend, export with a partitioner."),
            "to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])"};
    }

    void showSelection() override {
        const std::optional<InstructionId> instruction = windowState().selection().instruction;
        const SelectedOperators several(windowState().catalog(), windowState().selection());
        strip_->highlight(
            [&](const Subject& step) { return step.instruction == instruction || several.holds(step); });
        calls_->followSelection();
    }

    Query query_;
    SegmentChart* backends_;
    SegmentChart* reach_;
    SegmentChart* strip_;
    Section* reachSection_;
    Section* stripSection_;
    QWidget* times_;
    CallBrowser* calls_;
    ReportView* fallbacks_;
    QWidget* fallbacksPane_;
    ReportView* delegation_;
    EmptyState* delegationPane_;
    QTabWidget* tabs_;
    EmptyState* content_;
};

}  // namespace

Page* makeDelegatesPage(WindowState& windowState) {
    return new DelegatesPage(windowState);
}

}  // namespace etscope
