#include "views/pages/tensors/snr_pane.h"

#include <QSplitter>
#include <utility>

#include "model/base/text/escape.h"
#include "model/reports/compare/compare_eager.h"
#include "model/reports/compare/compare_tensors.h"
#include "model/reports/report.h"
#include "views/pages/subject_links.h"
#include "views/pages/tensors/snr_chart.h"
#include "views/table/report_view.h"
#include "views/widgets/empty_state.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {

namespace {

ReportView* pairsView(WindowState& windowState, SnrPane::Reference reference) {
    if (reference == SnrPane::Reference::Eager) {
        return new ReportView(windowState,
                              {"layer-accuracy",
                               SnrPane::tr("Layers against eager PyTorch"),
                               {"module", "snr_db", "cosine", "mse", "shape", "dtype", "node", "op"}});
    }
    return new ReportView(windowState,
                          {"compare-tensors",
                           SnrPane::tr("Tensors against the baseline"),
                           {"module", "snr_db", "cosine", "mse", "shape", "dtype", "node", "op", "base_op"}});
}

}  // namespace

SnrPane::SnrPane(WindowState& windowState, Reference reference)
    : StateView(windowState),
      reference_(reference),
      query_(windowState, Query::Errors::ShownByAsker),
      verdict_(headingLabel()),
      unpaired_(mutedLabel()),
      chart_(new SnrChart),
      table_(pairsView(windowState, reference)),
      content_(new EmptyState(rememberedSplitter(
          "snr", Qt::Vertical, {{stacked({verdict_, unpaired_, chart_}), 300, 1}, {table_, 220, 1}}))) {
    const bool isEager = reference == Reference::Eager;
    verdict_->setObjectName(isEager ? "eagerVerdict" : "accuracyVerdict");
    verdict_->setContentsMargins(10, 8, 10, 2);
    unpaired_->setObjectName(isEager ? "eagerUnpaired" : "unpairedTensors");
    unpaired_->setContentsMargins(10, 0, 10, 4);
    table_->setEmptyText(isEager
                             ? tr("No compared tensor matches the filter.")
                             : tr("No tensor that matches the filter has a counterpart in the baseline."));
    fillWith(*this, content_);
    linkToSelection(*chart_, windowState);
    connect(&query_, &Request::failed, this, [this](const QString& message) {
        content_->explain({tr("The tensors cannot be compared"), message});
    });
}

void SnrPane::refresh() {
    reference_ == Reference::Eager ? askAgainstEager() : askAgainstBaseline();
}

void SnrPane::askAgainstEager() {
    query_.ask(
        [filter = windowState().filter()](const Profile& profile) {
            TensorComparison comparison = compareWithEager(profile, filter);
            narrow(comparison.table, filter);
            return comparison;
        },
        [this](TensorComparison comparison) {
            if (comparison.verdicts.empty()) {
                content_->explain({tr("These files hold no results of eager PyTorch"),
                                   tr("To compare each layer with the original model, record from Python "
                                      "with etscope.profile(model, inputs, accuracy=True).")});
            } else {
                present(std::move(comparison));
            }
        });
}

void SnrPane::askAgainstBaseline() {
    if (!windowState().baseline()) {
        query_.cancel();
        content_->explain({tr("Finding where accuracy is lost takes a second recording"),
                           tr("Record the float model on the same inputs with tensor logging, then open its "
                              "folder as the baseline with File ▸ Compare with.")});
        return;
    }
    query_.ask(
        [filter = windowState().filter()](const Workspace& workspace, const Progress& progress) {
            TensorComparison comparison =
                workspace.baseline ? compareTensors(*workspace.baseline, *workspace.profile, filter, progress)
                                   : TensorComparison();
            narrow(comparison.table, filter);
            return comparison;
        },
        [this](TensorComparison comparison) { present(std::move(comparison)); });
}

void SnrPane::present(TensorComparison comparison) {
    const auto show = [](QLabel& label, const std::vector<std::string>& sentences) {
        QStringList lines;
        for (const std::string& sentence : sentences) {
            lines += toQString(printable(sentence));
        }
        label.setText(lines.join('\n'));
        label.setVisible(!lines.empty());
    };
    show(*verdict_, comparison.verdicts);
    show(*unpaired_, comparison.unpaired);
    chart_->setComparison(comparison);
    table_->setTable(std::move(comparison.table));
    content_->showContent();
}

void SnrPane::showSelection() {
    chart_->highlight(windowState().selection());
}

void SnrPane::forget() {
    chart_->setComparison({});
    verdict_->clear();
    unpaired_->clear();
}

}  // namespace etscope
