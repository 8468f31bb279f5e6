// What the backends took, and what ran inside their calls.

#include <algorithm>

#include "model/base/text/format.h"
#include "model/reports/listings.h"
#include "model/reports/table/subjects.h"
#include "views/charts/time_parts.h"
#include "views/pages/delegates/call_browser.h"
#include "views/pages/delegates/delegate_charts.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/widgets/labels.h"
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
};

DelegateFacts gatherDelegates(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto report = [&](std::string_view name) { return runReport(name, profile, filter, progress); };
    // A call stays listed while the filter narrows what is shown inside it.
    const Filter wholeCalls{
        .method = filter.method, .skip = filter.skip, .runs = filter.runs, .backend = filter.backend};
    const std::shared_ptr<const Workload> workload = measure(profile, filter, progress).at(0);
    // Apart, since GCC 12 destroys a nested member twice when a later initialiser throws.
    CallReports calls{runReport("delegates", profile, wholeCalls, progress),
                      operatorListing(profile, filter, progress),
                      runReport("phases", profile, wholeCalls, progress), report("counters")};
    return {.run = workload->mean,
            .parts = timeByBackend(profile.catalog(), *workload),
            .reach = reachOfDelegates(profile.catalog(), *workload),
            .steps = executionStrip(profile.catalog(), *workload),
            .calls = std::move(calls)};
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
          between_(mutedLabel(
              tr("“Between operators” is time inside a delegate call but in none of the operators that the "
                 "backend timed: preparing the call, waiting, and writing the profile itself. It is large "
                 "where calls are many and short. Tables list it as “rest of delegate call”."))),
          calls_(new CallBrowser(windowState)),
          content_(new EmptyState(sectionColumn({{stripSection_}, {times_}, {between_}, {calls_, 1}}))) {
        fillWith(*this, content_);
        between_->setObjectName("betweenOperators");
        calls_->setMinimumHeight(14 * fontMetrics().height());
        calls_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        reach_->setEmptyText(tr("No delegate call was timed."));
        linkToSelection(*strip_, windowState);
    }

private:
    void forget() override {
        for (SegmentChart* chart : {strip_, backends_, reach_}) {
            chart->setBars({});
        }
        calls_->setReports({});
    }

    void refresh() override {
        if (!windowState().filter().method) {
            content_->explain(whyNoDelegates(false));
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
            content_->explain(whyNoDelegates(!facts.steps.empty()));
            return;
        }
        const QString counts =
            toQString(formatCount(calls, "delegate call") + ", " + formatCount(kernels, "CPU kernel"));
        stripSection_->setNote(isTimed(facts.steps) ? tr("%1, each as wide as its mean time").arg(counts)
                               : windowState().catalog().has(FileKind::Dump)
                                   ? tr("%1; widths count graph nodes, as nothing was timed").arg(counts)
                                   : tr("%1; without an ETDump, widths count graph nodes").arg(counts));
        showStrip(*strip_, facts.steps, facts.run, windowState());
        presentTimes(facts);
        calls_->setReports(std::move(facts.calls));
        content_->showContent();
        showSelection();
    }

    void presentTimes(const DelegateFacts& facts) {
        const double inOperators = facts.reach.total().count - facts.reach.betweenOperators.count;
        times_->setVisible(isTimed(facts.steps));
        between_->setVisible(facts.reach.betweenOperators.count > 0);
        showAsShares(*backends_, namedParts(facts.parts), windowState().timeScale());
        showReach(*reach_, facts.reach, windowState().timeScale());
        if (!windowState().catalog().has(FileKind::Record)) {
            reachSection_->setNote(tr("Add the ETRecord to see modules"));
        } else if (inOperators > 0) {
            reachSection_->setNote(
                tr("%1 of operator time is attributed to a module")
                    .arg(toQString(formatShare(facts.reach.inModules.count / inOperators))));
        } else {
            reachSection_->setNote({});
        }
    }

    void showSelection() override {
        const std::optional<InstructionId> instruction = windowState().selection().instruction;
        const SelectedOperators several(windowState().catalog(), windowState().selection());
        const std::optional<OperatorId> op = windowState().selection().op;
        strip_->highlight([&](const Subject& step) {
            return (instruction && step.instruction == instruction) || several.holds(step) ||
                   (op && std::ranges::binary_search(step.operators, *op));
        });
        calls_->followSelection();
    }

    Query query_;
    SegmentChart* backends_;
    SegmentChart* reach_;
    SegmentChart* strip_;
    Section* reachSection_;
    Section* stripSection_;
    QWidget* times_;
    QLabel* between_;
    CallBrowser* calls_;
    EmptyState* content_;
};

}  // namespace

Page* makeDelegatesPage(WindowState& windowState) {
    return new DelegatesPage(windowState);
}

}  // namespace etscope
