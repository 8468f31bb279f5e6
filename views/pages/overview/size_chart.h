#pragma once

#include "model/queries/runs/recorded_series.h"
#include "views/charts/xy_chart.h"

namespace etscope {

/// The median run against the dynamic size, with the size whose runs have the label `shown` marked.
XyPlot latencyBySize(const std::vector<SizeCurve>& curves, const std::string& shown, const TimeScale& scale);

}  // namespace etscope
