// The two charts of the Methods page.
#pragma once

#include "model/reports/derived/method_comparison.h"
#include "views/charts/segment_chart.h"

namespace etscope {

/// For each method that ran, its steady state above its first run.
void showLatencies(SegmentChart& chart, const MethodComparison& comparison);

/// For each method that ran, the time of all its runs by backend.
void showTraceShares(SegmentChart& chart, const MethodComparison& comparison);

}  // namespace etscope
