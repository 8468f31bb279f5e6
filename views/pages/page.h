#pragma once

#include <optional>

#include "model/table/table.h"
#include "views/state/session_view.h"
#include "views/widgets/empty_state.h"
#include "views/widgets/savable_chart.h"

namespace etscope {

/// One tab of the window. It knows the session and its reports, and no other page.
class Page : public SessionView {
    Q_OBJECT

public:
    using SessionView::SessionView;

    /// What Export CSV writes. Unless overridden: of the visible ReportViews, the one that has the focus,
    /// else the first.
    virtual std::optional<Table> exportedTable() const;
    /// What Save Chart saves, found in the same way. May be null.
    virtual SavableChart* chart() const;

protected:
    /// Why the chosen method has no times to show: no dump, no runs, or all of them filtered out.
    std::optional<Explanation> whyNoRuns() const;
};

}  // namespace etscope
