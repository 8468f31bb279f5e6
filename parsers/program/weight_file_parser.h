#pragma once

#include "model/base/bytes.h"
#include "model/records/weight_file.h"

namespace etscope {

/// Lists what a .ptd holds, without touching the weights. Throws FormatError.
WeightFile parseWeightFile(Bytes bytes);

}  // namespace etscope
