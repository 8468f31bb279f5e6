// Tells a busy device from a model whose work varies. More work slows the same operators down together,
// run after run. Another process stops whichever operator happens to be running.
#pragma once

#include <optional>
#include <string>

#include "model/queries/time/workload.h"

namespace etscope {

struct Noise {
    FractionalTicks medianRun;
    FractionalTicks meanRun;
    /// The sum of the operators' medians: about what a run takes when nothing disturbs it.
    FractionalTicks undisturbed;
    /// False when only the means are bent, since most runs got through.
    bool bendsMedian = false;
};

/// Absent too when the runs cannot tell: there are under five, or one call fills them.
std::optional<Noise> noiseOf(const Profile& profile, const Workload& workload);

/// `the median run takes 12.5 ms, while its operators' medians sum to 3.90 ms`.
std::string evidenceOf(const Noise& noise, const TimeScale& scale);

}  // namespace etscope
