// Lines, points and areas over two axes, for those who would rather not include QCustomPlot.
#pragma once

#include <QColor>
#include <QPointF>
#include <QRect>
#include <functional>
#include <optional>
#include <vector>

#include "model/base/time_scale.h"
#include "model/display/charts/viewport.h"
#include "views/charts/drawing.h"
#include "views/charts/plot_chart.h"

namespace etscope {

using ValueFormat = std::function<QString(double)>;

/// For values that are ticks.
ValueFormat durationFormat(const TimeScale& scale);

struct XyAxis {
    QString title;
    /// By default, as a plain number.
    ValueFormat format;
    /// Then all values must be positive.
    bool logarithmic = false;
    bool wholeNumbers = false;
    /// By default, all of the values, and on a linear y axis 0 too.
    std::optional<Viewport> range;
};

struct XySeries {
    enum class Style { Line, Points, Area };

    /// For the legend, which leaves out a series without one.
    QString name;
    QColor color;
    Style style = Style::Line;
    /// In order of x. An area is filled down to 0; repeat an x for a step.
    std::vector<QPointF> points;
};

/// A dashed line across the chart, such as a median.
struct XyRule {
    Qt::Orientation orientation = Qt::Horizontal;
    double value = 0;
    /// For the legend.
    QString name;
};

struct XyPlot {
    XyAxis x;
    XyAxis y;
    std::vector<XySeries> series;
    std::optional<XyRule> rule;
    /// The tooltip for a place, given in the axes' values.
    std::function<QString(QPointF)> describe;
};

class XyChart : public PlotChart {
    Q_OBJECT

public:
    explicit XyChart(const QString& title, QWidget* parent = nullptr);

    /// Colours are taken as they are, so set the plot again when the palette changes.
    void setPlot(XyPlot content);

    bool isEmpty() const override;
    QString describe(QPoint point) const override;
    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

    /// Between the axes' values and the widget's pixels, as of the last painting.
    QPointF pixelOf(QPointF value) const;
    QPointF valueAt(QPointF pixel) const;

protected:
    void configure() override;
    void draw(QPainter& painter) override;
    /// Within the axes.
    QRect dataArea() const;

private:
    Legend legend() const;

    XyPlot content_;
};

}  // namespace etscope
