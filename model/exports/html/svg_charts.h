// Inline SVG in the colours of the report's style sheet. The workload must have runs that took time.
#pragma once

#include <string>

#include "model/queries/time/workload.h"

namespace etscope {

/// One bar: backends, CPU kernels and overhead as parts of the mean run.
std::string svgTimeSplit(const Profile& profile, const Workload& workload);

/// Each run's time, in order. Many runs are drawn in groups, each from its fastest to its slowest.
std::string svgRunTimes(const Workload& workload, const TimeScale& scale);

}  // namespace etscope
