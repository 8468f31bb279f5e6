#pragma once

#include <QWidget>
#include <optional>

#include "model/reports/table/listing.h"

class QLabel;

namespace etscope {

class ReportView;
class Section;
class SegmentChart;
class WindowState;

/// The reports that tell of a method's delegate calls.
struct CallReports {
    Table calls;
    Listing operators;
    Table phases;
    Table counters;
};

/// The delegate calls, and beside them what ran inside the chosen one: its operators or counters, its
/// phases, and what its backend cannot tell.
class CallBrowser : public QWidget {
    Q_OBJECT

public:
    explicit CallBrowser(WindowState& windowState, QWidget* parent = nullptr);

    /// Shows the call that the selection lies in. Without one, the last call stays, or else the costliest.
    void setReports(CallReports reports);
    void followSelection();

private:
    const Row* callAt(std::optional<InstructionId> instruction) const;
    void showCall(const Row* call);

    WindowState& windowState_;
    CallReports reports_;
    /// The subject of the call that is shown.
    Subject shown_;
    ReportView* calls_;
    ReportView* operators_;
    ReportView* counters_;
    SegmentChart* phases_;
    QLabel* caveat_;
    Section* inside_ = nullptr;
};

}  // namespace etscope
