#pragma once

#include "views/state/query.h"
#include "views/state/state_view.h"

namespace etscope {

class EmptyState;
class ReportView;
class SnrChart;

/// The open dump's tensors against the baseline's: SNR through the model, and the pairs as a table.
class SnrPane : public StateView {
    Q_OBJECT

public:
    explicit SnrPane(WindowState& windowState);

private:
    void refresh() override;
    void showSelection() override;
    void forget() override;

    Query query_;
    SnrChart* chart_;
    ReportView* table_;
    EmptyState* content_;
};

}  // namespace etscope
