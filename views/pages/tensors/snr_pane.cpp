#include "views/pages/tensors/snr_pane.h"

#include <QSplitter>
#include <utility>

#include "model/reports/compare/compare_tensors.h"
#include "model/reports/report.h"
#include "views/pages/subject_links.h"
#include "views/pages/tensors/snr_chart.h"
#include "views/table/report_view.h"
#include "views/widgets/empty_state.h"
#include "views/widgets/layouts.h"

namespace etscope {

SnrPane::SnrPane(WindowState& windowState)
    : StateView(windowState),
      query_(windowState, Query::Errors::ShownByAsker),
      chart_(new SnrChart),
      table_(new ReportView(windowState, {"compare-tensors",
                                          tr("Tensors against the baseline"),
                                          {"module", "snr_db", "cosine", "mse", "shape", "op", "base_op"}})),
      content_(
          new EmptyState(rememberedSplitter("snr", Qt::Vertical, {{chart_, 250, 1}, {table_, 270, 1}}))) {
    table_->setEmptyText(
        tr("No tensor that passes the filter has one of the same module and shape in the baseline."));
    fillWith(*this, content_);
    linkToSelection(*chart_, windowState);
    connect(&query_, &Request::failed, this, [this](const QString& message) {
        content_->explain({tr("The tensors cannot be compared"), message});
    });
}

void SnrPane::refresh() {
    if (!windowState().baseline()) {
        query_.cancel();
        content_->explain(
            {tr("Finding where accuracy is lost takes a second dump"),
             tr("Run the float model on the same inputs with tensor logging, and open its folder "
                "with File ▸ Compare with.")});
        return;
    }
    query_.ask(
        [filter = windowState().filter()](const Workspace& workspace, const Progress& progress) {
            Table table = workspace.baseline
                              ? compareTensors(*workspace.baseline, *workspace.profile, filter, progress)
                              : Table();
            narrow(table, filter);
            return table;
        },
        [this, isWhole = !windowState().filter().hidesRows()](Table table) {
            chart_->setTable(table, isWhole);
            table_->setTable(std::move(table));
            content_->showContent();
        });
}

void SnrPane::showSelection() {
    chart_->highlight(windowState().selection());
}

void SnrPane::forget() {
    chart_->setTable({}, true);
}

}  // namespace etscope
