// Inline SVG in the colours of the report's style sheet. The workload must have runs that took time.
#pragma once

#include <string>

#include "model/queries/runs/recorded_series.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// One bar: backends, CPU kernels and overhead as parts of the mean run.
std::string svgTimeSplit(const Profile& profile, const Workload& workload);

/// Each run's time, in order. Many runs are drawn in groups, each from its fastest to its slowest.
std::string svgRunTimes(const Workload& workload, const TimeScale& scale);

/// The median run at each size, with a line from its p10 to its p90.
std::string svgSizeCurve(const SizeCurve& curve, const TimeScale& scale);

}  // namespace etscope
