#pragma once

#include <vector>

#include "model/queries/compare/comparison.h"

namespace etscope {

/// What a reader must know before trusting a comparison's rows.
std::vector<Diagnostic> caveatsOf(const Comparison& comparison);

}  // namespace etscope
