#pragma once

#include <optional>
#include <vector>

#include "model/records/blob_weights.h"

namespace etscope {

/// See Backend::layers(). None has handles.
std::optional<std::vector<BlobLayer>> vulkanLayers(Bytes blob);

}  // namespace etscope
