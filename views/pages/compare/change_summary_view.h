#pragma once

#include <QWidget>
#include <optional>

#include "model/reports/compare/change_summary.h"

class QCheckBox;
class QLabel;

namespace etscope {

class HistogramChart;
class SegmentChart;
class WindowState;

struct ChangeSummary {
    /// The sentence on the total, or why times are not compared.
    std::string total;
    std::string bytes;
    /// These are absent or empty without runs on both sides.
    std::optional<MethodPair> method;
    TimeScale scale;
    Table largest;
    AdviceChanges advice;
    std::vector<Diagnostic> diagnostics;
};

/// The top of the Compare page: what changed in all, and where most.
class ChangeSummaryView : public QWidget {
    Q_OBJECT

public:
    explicit ChangeSummaryView(WindowState& windowState);

    void setSummary(const ChangeSummary& summary);

private:
    void showAdvice(const AdviceChanges& advice);
    void showLargest(const Table& changes);
    void showRuns(const MethodPair& pair, const TimeScale& scale);
    void showCaveats();

    std::vector<Diagnostic> diagnostics_;
    QLabel* total_;
    QLabel* bytes_;
    QLabel* recordings_;
    QLabel* advice_;
    QLabel* caveats_;
    QCheckBox* allCaveats_;
    SegmentChart* largest_;
    HistogramChart* runs_;
    QWidget* charts_;
};

}  // namespace etscope
