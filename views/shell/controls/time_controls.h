#pragma once

#include <QWidget>

#include "views/state/window_state.h"

class QComboBox;
class QToolButton;

namespace etscope {

/// The unit that times are shown in, and what one tick of the device's clock is.
class TimeControls : public QWidget {
    Q_OBJECT

public:
    explicit TimeControls(WindowState& windowState);

    void askForTick();

private:
    void follow();
    void apply(TimeScale scale);

    WindowState& windowState_;
    QComboBox* unit_;
    QToolButton* tick_;
};

}  // namespace etscope
