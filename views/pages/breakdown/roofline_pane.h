#pragma once

#include "views/state/query.h"
#include "views/state/state_view.h"

class QDoubleSpinBox;

namespace etscope {

class RooflineChart;

/// The roofline of the chosen method, with fields for the device's own roofs.
class RooflinePane : public StateView {
    Q_OBJECT

public:
    explicit RooflinePane(WindowState& windowState);

private:
    void refresh() override;
    void showSelection() override;
    void forget() override;
    QString whyEmpty() const;

    Query query_;
    QDoubleSpinBox* peakRate_;
    QDoubleSpinBox* bandwidth_;
    RooflineChart* chart_;
};

}  // namespace etscope
