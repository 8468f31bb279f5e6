// Each operator's rate against its arithmetic intensity. One with little arithmetic for each byte is held
// under the sloping roof by memory, and one with much under the flat roof by the processor.
#pragma once

#include <algorithm>
#include <vector>

#include "model/queries/work/work_items.h"

namespace etscope {

struct RatedOperator {
    OperatorId op;
    FractionalTicks mean;
    FractionalTicks median;
    std::int64_t macs = 0;
    double gigaflops = 0;
    /// Operations for each byte.
    double intensity = 0;
    bool intensityIsEstimated = false;

    double gigabytesPerSecond() const { return gigaflops / intensity; }
};

struct Roofs {
    double gigaflops = 0;
    double gigabytesPerSecond = 0;

    /// The most that an operator of this intensity can reach.
    double at(double intensity) const { return std::min(gigaflops, gigabytesPerSecond * intensity); }
};

struct Roofline {
    /// The rows that have a rate and an intensity, in order of execution.
    std::vector<RatedOperator> operators;
    /// The best of their rates, leaving out those too short for the clock if there are others.
    Roofs best;
};

Roofline rooflineOf(const Profile& profile, const Workload& workload, const Progress& progress);

/// Whether a rate from this median time can be trusted. Some backends count whole microseconds.
bool isLongEnoughToRate(FractionalTicks median, const TimeScale& scale);

}  // namespace etscope
