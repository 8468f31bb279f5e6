#pragma once

#include <functional>

#include "model/base/bytes.h"
#include "model/base/progress.h"

namespace etscope {

/// Hands an input's bytes to `use`, long after it was loaded. Throws Error if the file has changed since or
/// changes meanwhile, and then nothing that `use` saw counts.
using ReadAgain = std::function<void(const std::function<void(Bytes)>& use, const Progress&)>;

}  // namespace etscope
