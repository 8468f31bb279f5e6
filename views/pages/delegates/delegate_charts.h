// The charts of the Delegates page.
#pragma once

#include <vector>

#include "model/queries/time/backend_times.h"
#include "model/queries/time/execution_strip.h"
#include "model/reports/table/table.h"
#include "views/charts/segment_chart.h"

namespace etscope {

class WindowState;

/// Whether any step has a time. If not, the strip is drawn by graph nodes.
bool isTimed(const std::vector<StripStep>& steps);

/// The chosen method's delegate calls and CPU kernels in one bar. `run` is its mean run.
void showStrip(SegmentChart& chart, const std::vector<StripStep>& steps, FractionalTicks run,
               const WindowState& windowState);

void showReach(SegmentChart& chart, const DelegateReach& reach, const TimeScale& scale);

/// One row of the `phases` report.
void showPhases(SegmentChart& chart, const Table& phases, const Row& call, const QColor& backend);

}  // namespace etscope
