#include "views/table/report_pane.h"

#include <QTabWidget>
#include <utility>

#include "model/reports/report.h"
#include "views/state/tab_places.h"
#include "views/table/report_view.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {

ReportPane::ReportPane(WindowState& windowState, const Options& options)
    : StateView(windowState),
      options_(options),
      query_(windowState),
      view_(new ReportView(windowState, {toQString(options.report), options.title, options.columns})) {
    fillWith(*this, view_);
}

void ReportPane::refresh() {
    const Filter& filter = windowState().filter();
    const bool hidesRows = filter.hidesRows() || filter.choosesRuns();
    query_.ask(
        [report = options_.report, filter](const Profile& profile, const Progress& progress) {
            return runReport(report, profile, filter, progress);
        },
        [this, hidesRows](Table table) {
            view_->setEmptyText(hidesRows ? QString() : options_.emptyText);
            view_->setTable(std::move(table));
            emit filled();
        });
    if (!options_.task.isEmpty()) {
        emit windowState().taskStarted(&query_, options_.task);
    }
}

QTabWidget* reportTabs(WindowState& windowState, const std::string& page,
                       const std::vector<ReportPane::Options>& reports) {
    QTabWidget* tabs = innerTabs(toQString(page) + "Tables");
    std::vector<std::string> places;
    for (const ReportPane::Options& report : reports) {
        tabs->addTab(new ReportPane(windowState, report), report.title);
        places.push_back(places.empty() ? page : page + "/" + report.report);
    }
    tieTabsToPlaces(*tabs, windowState, places);
    return tabs;
}

}  // namespace etscope
