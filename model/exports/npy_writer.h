#pragma once

#include <ostream>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// NumPy's .npy, in row-major order. Floating-point types that NumPy lacks become float32, and quantised
/// or packed ones their raw integers. The tensor must fit its data.
void writeNpy(const RawTensor& tensor, std::ostream& out);

}  // namespace etscope
