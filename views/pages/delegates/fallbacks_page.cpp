// The CPU kernels of a method that has delegates, by the cause that kept them out of those.

#include <QTabWidget>

#include "model/base/text/format.h"
#include "model/queries/time/execution_strip.h"
#include "model/reports/derived/merged_operators.h"
#include "views/pages/fold_box.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/state/tab_places.h"
#include "views/table/report_pane.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct FallbackFacts {
    /// Of the whole method, whatever the filter hides.
    std::int64_t calls = 0;
    std::int64_t kernels = 0;
    FractionalTicks inKernels;
    FractionalTicks run;
    Listing causes;
};

FallbackFacts gatherFallbacks(const Profile& profile, const Filter& filter, const Progress& progress) {
    const std::shared_ptr<const Workload> workload = measure(profile, filter, progress).at(0);
    FallbackFacts facts{.run = workload->mean};
    for (const StripStep& step : executionStrip(profile.catalog(), *workload)) {
        const bool isKernel = profile.catalog().operators[step.op].kind == OperatorKind::Kernel;
        ++(isKernel ? facts.kernels : facts.calls);
        facts.inKernels.count += isKernel ? step.mean.count : 0;
    }
    facts.causes = fallbacksByCause(profile, filter, progress);
    return facts;
}

class FallbacksPage : public Page {
public:
    explicit FallbacksPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          summary_(headingLabel()),
          causes_(new ReportView(windowState,
                                 {"fallbacks",
                                  tr("Fallbacks"),
                                  {"op", "per_run", "share", "module", "splits", "shapes", "source"}})),
          byType_(new EmptyState(new ReportPane(
              windowState,
              {"delegation", tr("Delegation"), {"op", "not_delegated", "delegated", "preserved"}}))) {
        summary_->setObjectName("fallbackSummary");
        QLabel* meaning =
            mutedLabel(tr("A fallback is an operator that no backend accepted at export, so it runs as a CPU "
                          "kernel outside the delegates. Open a cause to see its kernels, and select one to "
                          "see the line of your model that calls it."));
        meaning->setContentsMargins(10, 0, 10, 4);
        QTabWidget* tabs = innerTabs("fallbackTables");
        tabs->addTab(causes_, tr("By cause"));
        tabs->addTab(byType_, tr("Delegation by operator type"));
        tieTabsToPlaces(*tabs, windowState, {"fallbacks", "delegation"});
        content_ = new EmptyState(
            stacked({optionRow({summary_, nullptr, foldBox(windowState, "foldFallbacks")}), meaning, tabs}));
        fillWith(*this, content_);
        connect(causes_, &ReportView::subjectActivated, &windowState,
                [&windowState](const Subject& kernels) { windowState.reveal("graph", kernels); });
    }

private:
    void forget() override { summary_->clear(); }

    void refresh() override {
        if (!windowState().filter().method) {
            content_->explain(whyNoDelegates(false));
            return;
        }
        query_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return gatherFallbacks(profile, filter, progress);
            },
            [this](FallbackFacts facts) { present(std::move(facts)); });
    }

    void present(FallbackFacts facts) {
        if (facts.calls == 0) {
            content_->explain(whyNoDelegates(facts.kernels > 0));
            return;
        }
        QString summary =
            tr("%1 outside the delegates").arg(toQString(formatCount(facts.kernels, "CPU kernel")));
        if (facts.inKernels.count > 0) {
            summary += tr(": %1 of the mean run")
                           .arg(durationAndShare(facts.inKernels, facts.run, windowState().timeScale()));
        }
        summary_->setText(facts.kernels > 0 ? summary : tr("No fallbacks"));
        causes_->setEmptyText(facts.kernels > 0
                                  ? QString()
                                  : tr("Nothing fell back to the CPU: the whole method runs in delegates."));
        causes_->setListing(std::move(facts.causes));
        if (windowState().catalog().has(FileKind::Record)) {
            byType_->showContent();
        } else {
            byType_->explain(missingFile(FileKind::Record));
        }
        content_->showContent();
    }

    Query query_;
    QLabel* summary_;
    ReportView* causes_;
    EmptyState* byType_;
    EmptyState* content_ = nullptr;
};

}  // namespace

Page* makeFallbacksPage(WindowState& windowState) {
    return new FallbacksPage(windowState);
}

}  // namespace etscope
