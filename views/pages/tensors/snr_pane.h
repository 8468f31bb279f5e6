#pragma once

#include "views/state/query.h"
#include "views/state/state_view.h"

class QLabel;

namespace etscope {

class EmptyState;
class ReportView;
class SnrChart;
struct TensorComparison;

/// The open dump's tensors against the baseline's: SNR through the model, and the pairs as a table.
class SnrPane : public StateView {
    Q_OBJECT

public:
    explicit SnrPane(WindowState& windowState);

private:
    void refresh() override;
    void showSelection() override;
    void forget() override;
    void present(TensorComparison comparison);

    Query query_;
    QLabel* verdict_;
    QLabel* unpaired_;
    SnrChart* chart_;
    ReportView* table_;
    EmptyState* content_;
};

}  // namespace etscope
