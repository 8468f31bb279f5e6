#pragma once

#include <QWidget>

#include "views/pages/timeline/timeline_state.h"

namespace etscope {

/// The whole trace, each run as high as it is long, with a frame around what the timeline shows.
/// Dragging moves that frame, and the wheel resizes it.
class OverviewStrip : public QWidget {
public:
    explicit OverviewStrip(TimelineState& state, QWidget* parent = nullptr);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRect area() const;
    double positionAt(double x) const;
    void drawBlocks(QPainter& painter) const;
    void drawFrame(QPainter& painter) const;

    TimelineState& state_;
    /// The fraction of the frame's width at which the pointer holds it.
    double grip_ = 0.5;
};

}  // namespace etscope
