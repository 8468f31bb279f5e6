// Logged tensors with the values of the chosen one, accuracy against references, and SNR through the model.
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <utility>

#include "model/queries/compare/eager_gaps.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/reports/named/tensor_reports.h"
#include "views/pages/page.h"
#include "views/pages/tensors/snr_pane.h"
#include "views/pages/tensors/tensor_panel.h"
#include "views/state/tab_places.h"
#include "views/table/report_model.h"
#include "views/table/report_pane.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct TensorFindings {
    bool anyLogged = false;
    bool hasEagerResults = false;
    std::vector<LoggedTensor> nonFinite;
};

class TensorsPage : public Page {
public:
    explicit TensorsPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          list_(new ReportPane(windowState, {"tensors",
                                             tr("Logged tensors"),
                                             {"op", "module", "role", "shape", "dtype", "min", "max", "mean",
                                              "non_finite", "block", "tensor"},
                                             tr("No run of this method logged a tensor.")})),
          panel_(new TensorPanel(windowState)),
          warning_(mutedLabel()),
          reveal_(new QPushButton(tr("&Show It"))),
          warningRow_(optionRow({warning_, reveal_})) {
        layOut();
        connect(list_->view().selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                &TensorsPage::showCurrent);
        connect(list_, &ReportPane::filled, this, &TensorsPage::showCurrent);
        connect(reveal_, &QPushButton::clicked, this, &TensorsPage::revealNonFinite);
    }

private:
    void layOut() {
        warning_->setObjectName("nonFinite");
        warning_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        reveal_->setObjectName("showNonFinite");
        warningRow_->hide();
        QTabWidget* tabs = innerTabs("tensorViews");
        tabs->addTab(rememberedSplitter("tensors", Qt::Vertical,
                                        {{stacked({warningRow_, list_}), 300, 2}, {panel_, 220, 1}}),
                     tr("Logged tensors"));
        tabs->addTab(new ReportPane(windowState(),
                                    {"accuracy",
                                     tr("Accuracy"),
                                     {},
                                     tr("To check this method's outputs, etscope needs their values from the "
                                        "debug buffer and the expected values. Add the bundled program "
                                        "(.bpte), or an ETRecord that was made from one.")}),
                     tr("Accuracy"));
        tabs->addTab(new SnrPane(windowState(), SnrPane::Reference::Baseline), tr("Against the baseline"));
        tabs->addTab(new SnrPane(windowState(), SnrPane::Reference::Eager), tr("Against eager PyTorch"));
        tieTabsToPlaces(*tabs, windowState(),
                        {"tensors", "tensors/accuracy", "tensors/baseline", "tensors/eager"});
        content_ = new EmptyState(tabs);
        fillWith(*this, content_);
    }

    ReportModel& rows() const { return *qobject_cast<ReportModel*>(list_->view().model()); }

    /// The rows of one call share a subject, so the selection alone does not tell which is meant.
    void showCurrent() {
        const Table& table = list_->view().table();
        const QModelIndex current = list_->view().currentIndex();
        if (table.rows.empty()) {
            panel_->showTensor(std::nullopt);
        } else {
            panel_->showTensor(
                tensorOfRow(table, current.isValid() ? rows().rowAt(current) : table.rows.front()));
        }
    }

    void revealNonFinite() {
        const Table& table = list_->view().table();
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            if (tensorOfRow(table, table.rows[row]) == nonFinite_) {
                list_->view().setCurrentIndex(rows().indexOfRow(row));
                return;
            }
        }
        // The filter hides its row.
        panel_->showTensor(nonFinite_);
    }

    void refresh() override {
        query_.ask(
            [filter = windowState().filter()](const Profile& profile) {
                return TensorFindings{hasLoggedTensors(profile), wasComparedWithEager(profile),
                                      firstNonFinite(profile, filter)};
            },
            [this](const TensorFindings& findings) { showFindings(findings); });
    }

    void showFindings(const TensorFindings& findings) {
        QStringList lines;
        nonFinite_.reset();
        for (const LoggedTensor& tensor : findings.nonFinite) {
            lines << toQString(describeNonFinite(tensor));
            nonFinite_ = tensor.id;
        }
        warning_->setText(lines.join('\n'));
        warningRow_->setVisible(!lines.empty());
        // The first tab would be empty, but the user may still choose it.
        if (std::exchange(isFirstShowing_, false) && findings.hasEagerResults && !findings.anyLogged &&
            windowState().page() == "tensors") {
            windowState().replacePage("tensors/eager");
        }
        if (findings.anyLogged || findings.hasEagerResults) {
            content_->showContent();
        } else {
            content_->explain(missingFile(FileKind::DebugBuffer));
        }
    }

    void forget() override {
        isFirstShowing_ = true;
        nonFinite_.reset();
        warningRow_->hide();
        panel_->showTensor(std::nullopt);
    }

    Query query_;
    ReportPane* list_;
    TensorPanel* panel_;
    QLabel* warning_;
    QPushButton* reveal_;
    QWidget* warningRow_;
    EmptyState* content_ = nullptr;
    bool isFirstShowing_ = true;
    std::optional<LoggedTensorId> nonFinite_;
};

}  // namespace

Page* makeTensorsPage(WindowState& windowState) {
    return new TensorsPage(windowState);
}

}  // namespace etscope
