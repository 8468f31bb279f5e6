// The bytes that a runtime is given for an input.
#pragma once

#include <string>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// Reals between -1 and 1, which `seed` fixes. Integers are mostly indices, and 0 is within every table;
/// truth values are mostly masks, and true hides nothing.
std::string madeUpValues(std::string_view dtype, std::int64_t count, std::size_t seed);

/// The tensor's elements without gaps, in `order`. It has `dtype`, or else is float32 for bfloat16.
std::string packedValues(RawTensor tensor, std::string_view dtype, const DimOrder& order);

/// A number or truth value of the program, as executor_runner reads it from a file.
std::string scalarValue(std::string_view kind, const std::string& text);

}  // namespace etscope
