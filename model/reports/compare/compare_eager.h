#pragma once

#include "model/reports/compare/compare_tensors.h"

namespace etscope {

/// How far each layer's result lies from eager PyTorch's. Its table is the report `layer-accuracy`. It is
/// about a run of its own, so the filter's choice of runs does not apply.
TensorComparison compareWithEager(const Profile& profile, const Filter& filter);

}  // namespace etscope
