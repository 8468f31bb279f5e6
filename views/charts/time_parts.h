// A method's time by backend, CPU kernels and overhead, as pieces of a SegmentChart.
#pragma once

#include <string_view>
#include <vector>

#include "model/base/time_scale.h"
#include "model/queries/time/backend_times.h"
#include "views/charts/segment_chart.h"

namespace etscope {

/// `XNNPACK`, `CPU kernels`, `Overhead`.
QString partTitle(OperatorKind kind, std::string_view backendId);

struct NamedTime {
    QString name;
    FractionalTicks time;
    Fill fill;
    /// A sentence for its tooltip. May be empty.
    QString help;
};

std::vector<NamedTime> namedParts(const std::vector<TimePart>& parts);

/// Shows the times that are not 0 as one bar, with each one's figure and share in the legend.
void showAsShares(SegmentChart& chart, const std::vector<NamedTime>& times, const TimeScale& scale);

}  // namespace etscope
