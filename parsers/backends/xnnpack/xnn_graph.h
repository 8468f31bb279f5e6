#pragma once

#include <optional>

#include "model/records/backend.h"

namespace etscope {

/// Absent when the blob cannot be read, or holds a node of an unknown kind.
std::optional<BlobGraph> xnnGraphOf(const Partition& partition);

}  // namespace etscope
