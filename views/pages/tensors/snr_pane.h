#pragma once

#include "views/state/query.h"
#include "views/state/state_view.h"

class QLabel;

namespace etscope {

class EmptyState;
class ReportView;
class SnrChart;
struct TensorComparison;

/// The open build's tensors against a reference: SNR through the model, and the pairs as a table.
class SnrPane : public StateView {
    Q_OBJECT

public:
    enum class Reference { Baseline, Eager };

    SnrPane(WindowState& windowState, Reference reference);

private:
    void refresh() override;
    void showSelection() override;
    void forget() override;
    void askAgainstBaseline();
    void askAgainstEager();
    void present(TensorComparison comparison);

    Reference reference_;
    Query query_;
    QLabel* verdict_;
    QLabel* unpaired_;
    SnrChart* chart_;
    ReportView* table_;
    EmptyState* content_;
};

}  // namespace etscope
