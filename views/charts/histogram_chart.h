#pragma once

#include <span>
#include <vector>

#include "model/base/time_scale.h"
#include "views/charts/xy_chart.h"

namespace etscope {

struct Distribution {
    /// For the legend. May be empty.
    QString name;
    QColor color;
    /// All finite.
    std::vector<double> values;
};

/// How values are spread. Several distributions share their bins, and show as shares of their own sizes.
class HistogramChart : public XyChart {
    Q_OBJECT

public:
    using XyChart::XyChart;

    /// `noun` is what one value is: `run`.
    void setDistributions(std::vector<Distribution> distributions, const ValueFormat& format,
                          const std::string& noun, std::optional<XyRule> rule = {});
    /// One time for each run, with their median marked.
    void setTimes(std::span<const Ticks> times, const TimeScale& scale, const QColor& color);
};

std::vector<double> toValues(std::span<const Ticks> times);

}  // namespace etscope
