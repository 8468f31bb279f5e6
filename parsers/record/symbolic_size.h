#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "model/records/tensors/tensor_type.h"

namespace etscope {

/// The greatest value of each symbol, or whole expression, that has one.
using SymbolBounds = std::map<std::string, std::int64_t, std::less<>>;

/// An upper bound for a size such as `2*s0 + 1` or `((s0 - 1)//2) + 1`. Unknown where it has none, or
/// where the expression could fall as a symbol grows.
Extent boundOfSize(std::string_view expression, const SymbolBounds& bounds);

}  // namespace etscope
