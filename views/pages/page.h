#pragma once

#include <optional>

#include "views/state/state_view.h"
#include "views/widgets/missing_file.h"

namespace etscope {

class Chart;
class ReportView;

/// One tab of the window. It knows the window state and its reports, and no other page.
class Page : public StateView {
    Q_OBJECT

public:
    using StateView::StateView;

    /// Of the visible tables, the one that has the focus, else the topmost. May be null.
    ReportView* tableView() const;
    /// What Save Chart saves, found in the same way. May be null.
    virtual Chart* chart() const;
    void takeFocus(Qt::FocusReason reason);

protected:
    /// What takeFocus() gives the keyboard to: its table, or else its chart. May be null.
    virtual QWidget* keyboardHome() const;
    /// Why the chosen method has no times to show: no dump, no runs, or all of them filtered out.
    std::optional<Explanation> whyNoRuns() const;
    /// Why it shows no delegate call: it has none, or else no file lists its instructions.
    Explanation whyNoDelegates(bool listsInstructions) const;
};

}  // namespace etscope
