#pragma once

#include <string>
#include <vector>

#include "views/state/query.h"
#include "views/state/state_view.h"

class QTabWidget;

namespace etscope {

class ReportView;

/// A table that runs its own report, whenever it is visible.
class ReportPane : public StateView {
    Q_OBJECT

public:
    struct Options {
        std::string report;
        QString title;
        /// See ReportView::Options.
        std::vector<std::string> columns;
        /// Why there may be no rows, other than the filter.
        QString emptyText;
        /// For a report that may take long: the title under which its progress is shown.
        QString task;
    };

    ReportPane(WindowState& windowState, const Options& options);

    ReportView& view() const { return *view_; }

signals:
    void filled();

private:
    void refresh() override;

    Options options_;
    Query query_;
    ReportView* view_;
};

/// One tab for each report, within the page of this id.
QTabWidget* reportTabs(WindowState& windowState, const std::string& page,
                       const std::vector<ReportPane::Options>& reports);

}  // namespace etscope
