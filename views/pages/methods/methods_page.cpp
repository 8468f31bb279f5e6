// All methods side by side, and the way to say which runs are whose.

#include <QPushButton>
#include <algorithm>

#include "model/base/text/format.h"
#include "views/assignment/assignment_dialog.h"
#include "views/pages/methods/method_bars.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr int kMostMethodsUnscrolled = 12;

class MethodsPage : public Page {
public:
    explicit MethodsPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          table_(new ReportView(windowState, {"methods",
                                              tr("Methods"),
                                              {"method", "steady", "first", "runs", "share", "mean", "p90",
                                               "load", "instructions"},
                                              false})),
          assign_(new QPushButton(tr("Assign or Split &Runs…"))),
          reset_(new QPushButton(tr("Undo Assignments"))),
          remarks_(mutedLabel()),
          latencies_(new SegmentChart(tr("Time of one run, and of loading"))),
          shares_(new SegmentChart(tr("Total time of all runs"))) {
        auto* methods = new Section(table_->accessibleName(), table_);
        methods->addControl(reset_);
        methods->addControl(assign_);
        fillWith(*this, sectionColumn({{methods},
                                       {remarks_},
                                       {new Section(latencies_->accessibleName(), latencies_)},
                                       {new Section(shares_->accessibleName(), shares_)}}));
        table_->setEmptyText(tr("The open files list no method. Add the model's .pte or its ETRecord."));

        table_->fitHeightToRows(kMostMethodsUnscrolled);
        linkToSelection(*latencies_, windowState);
        linkToSelection(*shares_, windowState);
        connect(table_, &ReportView::subjectActivated, this,
                [&windowState](const Subject& method) { windowState.reveal("overview", method); });
        connect(assign_, &QPushButton::clicked, this,
                [this, &windowState] { AssignmentDialog::openFor(windowState, window()); });
        connect(reset_, &QPushButton::clicked, this,
                [&windowState] { windowState.change([](Profile& profile) { profile.clearAssignments(); }); });
    }

private:
    void forget() override {
        latencies_->setBars({});
        shares_->setBars({});
        remarks_->clear();
    }

    void refresh() override {
        const Blocks& blocks = windowState().blocks();
        assign_->setEnabled(std::ranges::any_of(blocks, [this](const Block& block) {
            return block.kind == BlockKind::Run && block.label == windowState().filter().method;
        }));
        reset_->setVisible(std::ranges::count(blocks, Match::Assigned, &Block::match) > 0);
        query_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return compareMethods(profile, filter, progress);
            },
            [this](MethodComparison comparison) { present(std::move(comparison)); });
    }

    void present(MethodComparison comparison) {
        const QString noTimes = windowState().catalog().has(FileKind::Dump)
                                    ? tr("There is no finished run with a measurable time.")
                                    : tr("Add an ETDump to see how long each method takes.");
        latencies_->setEmptyText(noTimes);
        shares_->setEmptyText(noTimes);
        showLatencies(*latencies_, comparison);
        showTraceShares(*shares_, comparison);
        remarks_->setText(remarksOn(comparison));
        remarks_->setVisible(!remarks_->text().isEmpty());
        table_->setTable(std::move(comparison.table));
        showSelection();
    }

    static QString remarksOn(const MethodComparison& comparison) {
        QStringList remarks;
        if (comparison.anonymousLoads > 0) {
            remarks += tr("Loading took %1 in %2. An ETDump does not record which method each load was for.")
                           .arg(durationText(fractional(comparison.anonymousLoading), comparison.table.scale),
                                toQString(formatCount(comparison.anonymousLoads, "load")));
        }
        for (const MethodFigures& method : comparison.methods) {
            if (method.kind == MethodKind::Ambiguous) {
                remarks += tr("The runs of %1 could belong to several methods. Use Assign or Split Runs to "
                              "say which.")
                               .arg(toQString(method.label));
            }
        }
        if (std::ranges::count(comparison.methods, MethodKind::Unknown, &MethodFigures::kind) > 0) {
            remarks +=
                tr("An ETDump does not hold the names of methods. Add the .pte or the ETRecord of the same "
                   "export to see them.");
        }
        return remarks.join('\n');
    }

    void showSelection() override {
        const Subject method{.method = windowState().filter().method.value_or("")};
        table_->highlight(method);
        latencies_->highlight([this](const Subject& bar) { return bar == windowState().selection(); });
        shares_->highlight([&](const Subject& bar) { return shares_->hasFocus() && bar == method; });
    }

    Query query_;
    ReportView* table_;
    QPushButton* assign_;
    QPushButton* reset_;
    QLabel* remarks_;
    SegmentChart* latencies_;
    SegmentChart* shares_;
};

}  // namespace

Page* makeMethodsPage(WindowState& windowState) {
    return new MethodsPage(windowState);
}

}  // namespace etscope
