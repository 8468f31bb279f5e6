// Every row that a run is split into, with their roofline on request, or their totals by operator type.
#include <QCheckBox>
#include <QSplitter>
#include <QStackedWidget>

#include "model/reports/derived/merged_operators.h"
#include "model/reports/report.h"
#include "model/reports/table/table_total.h"
#include "views/pages/breakdown/operator_table.h"
#include "views/pages/breakdown/roofline_pane.h"
#include "views/pages/fold_box.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

class OperatorsPage : public Page {
public:
    explicit OperatorsPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          byType_(new QCheckBox(tr("Group by &type"))),
          fold_(foldBox(windowState, "foldOperators")),
          showRoofline_(new QCheckBox(tr("Show the r&oofline"))),
          roofline_(new RooflinePane(windowState)),
          total_(mutedLabel()),
          operators_(new ReportView(windowState, operatorTable("operators", tr("Operators")))),
          types_(
              new ReportView(windowState, {"op-types",
                                           tr("Operator types"),
                                           {"op", "per_run", "share", "p50", "calls_per_run", "backend"}})),
          tables_(new QStackedWidget) {
        byType_->setObjectName("groupByType");
        byType_->setToolTip(tr("Add up all operators of the same type, such as every convolution"));
        showRoofline_->setObjectName("showRoofline");
        showRoofline_->setToolTip(
            tr("Plot each operator's GFLOP/s, to tell those that run inefficiently from those that just have "
               "much to do"));
        roofline_->hide();
        total_->setObjectName("total");
        tables_->addWidget(operators_);
        tables_->addWidget(types_);
        content_ = new EmptyState(stacked(
            {optionRow({byType_, fold_, showRoofline_, nullptr, total_}),
             rememberedSplitter("roofline", Qt::Vertical, {{roofline_, 340, 2}, {tables_, 200, 1}})}));
        fillWith(*this, content_);

        // The grouping is a place of its own, so that findings can lead to it and Back returns from it.
        connect(byType_, &QCheckBox::clicked, &windowState,
                [&windowState](bool grouped) { windowState.showPage(grouped ? "op-types" : "operators"); });
        connect(showRoofline_, &QCheckBox::clicked, &windowState, [&windowState](bool shown) {
            windowState.showPage(shown ? "operators/roofline" : "operators");
        });
        connect(&windowState, &WindowState::pageChanged, this, [this] { followPage(); });
        connect(types_, &ReportView::subjectActivated, &windowState, [&windowState](const Subject& type) {
            windowState.reveal("operators", type, type.opType.value_or(""));
        });
        connect(operators_, &ReportView::subjectActivated, &windowState,
                [&windowState](const Subject& op) { windowState.reveal("timeline", op); });
        followPage();
    }

private:
    void followPage() {
        const std::string& page = windowState().page();
        const bool withRoofline = page == "operators/roofline";
        if (page != "operators" && page != "op-types" && !withRoofline) {
            return;
        }
        byType_->setChecked(page == "op-types");
        showRoofline_->setChecked(withRoofline);
        fold_->setEnabled(page != "op-types");
        roofline_->setVisible(withRoofline);
        if (const std::string report = withRoofline ? "operators" : page; report != report_) {
            report_ = report;
            invalidate();
        }
    }

    void refresh() override {
        query_.ask(
            [report = report_, filter = windowState().filter()](const Profile& profile,
                                                                const Progress& progress) {
                return report == "operators" ? foldedOperators(profile, filter, progress)
                                             : Listing(runReport(report, profile, filter, progress));
            },
            [this](Listing listing) { present(std::move(listing)); });
    }

    /// Without runs, the program or the record still lists the operators.
    void present(Listing listing) {
        const std::optional<Explanation> why = whyNoRuns();
        if (why && listing.rows.empty() && windowState().filter().text.empty()) {
            content_->explain(*why);
            return;
        }
        ReportView* view = byType_->isChecked() ? types_ : operators_;
        const QString total = toQString(totalOf(listing, view == types_                       ? "type"
                                                         : windowState().filter().foldRepeats ? "row"
                                                                                              : "operator"));
        total_->setText(why ? total + " · " + why->title : total);
        view->setListing(std::move(listing));
        tables_->setCurrentWidget(view);
        content_->showContent();
    }

    Query query_;
    std::string report_ = "operators";
    QCheckBox* byType_;
    QCheckBox* fold_;
    QCheckBox* showRoofline_;
    RooflinePane* roofline_;
    QLabel* total_;
    ReportView* operators_;
    ReportView* types_;
    QStackedWidget* tables_;
    EmptyState* content_;
};

}  // namespace

Page* makeOperatorsPage(WindowState& windowState) {
    return new OperatorsPage(windowState);
}

}  // namespace etscope
