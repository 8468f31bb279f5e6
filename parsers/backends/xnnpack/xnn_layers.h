#pragma once

#include <optional>
#include <vector>

#include "model/records/backend.h"

namespace etscope {

/// See Backend::layers().
std::optional<std::vector<BlobLayer>> xnnLayers(const Partition& partition);

}  // namespace etscope
