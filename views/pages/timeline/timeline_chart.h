#pragma once

#include <optional>
#include <vector>

#include "views/charts/drawing.h"
#include "views/charts/plot_chart.h"
#include "views/charts/range_drag.h"
#include "views/pages/timeline/timeline_state.h"

namespace etscope {

/// The lanes, with their ruler and legend. Turns the pointer and the keys into changes of the state.
class TimelineChart : public PlotChart {
    Q_OBJECT

public:
    explicit TimelineChart(TimelineState& state, QWidget* parent = nullptr);

    /// Where the slices are drawn.
    QRect lanes() const;
    /// Where a slice is drawn, if it is in view.
    QRect rectOf(SliceRef slice) const;
    std::optional<Subject> subjectAt(QPoint point) const override;

    bool isEmpty() const override { return !state_.hasScene(); }
    QString describe(QPoint point) const override;
    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

signals:
    /// In file order. May be empty.
    void runsDragged(const std::vector<etscope::BlockId>& runs);

protected:
    void configure() override;
    void draw(QPainter& painter) override;
    void changeEvent(QEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void followState();
    int rowCount() const;
    int rowTop(int row) const;
    /// Around the lanes.
    QMargins margins() const;
    int heightWithRowsOf(int rowHeight) const;
    Projection projection() const;
    Hit hitAt(QPoint point) const;
    double fractionAt(double x) const;
    Viewport dragged() const;

    TimelineState& state_;
    /// The scene that the legend is for.
    std::weak_ptr<const Scene> described_;
    Legend legend_;
    QString rulerOrigin_;
    RangeDrag drag_;
    /// Where the pointer last was while it pans.
    std::optional<int> panningAt_;
};

}  // namespace etscope
