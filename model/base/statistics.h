#pragma once

#include <span>
#include <vector>

#include "model/base/ticks.h"

namespace etscope {

Ticks sum(std::span<const Ticks> samples);

// The functions below need at least one sample.

FractionalTicks mean(std::span<const Ticks> samples);
/// Exact, interpolating linearly between the two nearest samples as NumPy does. Reorders `samples`.
FractionalTicks percentileInPlace(std::span<Ticks> samples, double percent);
FractionalTicks percentile(std::span<const Ticks> samples, double percent);
FractionalTicks median(std::span<const Ticks> samples);

}  // namespace etscope
