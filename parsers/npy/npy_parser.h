#pragma once

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// One array as numpy.save writes it. The result points into `bytes`, and fits them. Throws FormatError.
RawTensor parseNpy(Bytes bytes);

}  // namespace etscope
