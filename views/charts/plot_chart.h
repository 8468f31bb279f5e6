#pragma once

#include "views/charts/chart.h"

class QCustomPlot;

namespace etscope {

/// A chart that QCustomPlot draws. The plot is never shown itself: it paints straight onto the widget or
/// the file, and all input stays with the chart.
class PlotChart : public Chart {
    Q_OBJECT

public:
    explicit PlotChart(const QString& title, QWidget* parent = nullptr);

protected:
    /// Its axes have the palette's colours by the time that configure() is called.
    QCustomPlot& plot() const { return *plot_; }
    /// Called before each painting, which draw() then completes.
    virtual void configure() = 0;

private:
    void paintOn(QPaintDevice& device) final;
    void followPalette();

    QCustomPlot* plot_;
};

}  // namespace etscope
