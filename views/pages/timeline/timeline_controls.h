#pragma once

#include <QWidget>

#include "views/pages/timeline/timeline_state.h"

namespace etscope {

class Chart;

/// The buttons above the timeline. Their keys, and their entries in its menu, belong to `chart`.
class TimelineControls : public QWidget {
    Q_OBJECT

public:
    TimelineControls(TimelineState& state, Chart& chart, QWidget* parent = nullptr);

signals:
    void slowestRunWanted();
    void runsInViewWanted();
};

}  // namespace etscope
