#pragma once

#include "model/loading/weights/weight_places.h"

namespace etscope {

/// Sets `sameAs` for each weight that seems to repeat another. It reads a few KiB of a weight at most, and
/// nothing of one that has no rival: a weight of its size that the exporter could not have merged with it.
void findSampledCopies(WeightPlaces& places, const Progress& progress);

}  // namespace etscope
