#pragma once

#include <map>
#include <vector>

#include "model/records/backend.h"
#include "parsers/backends/xnnpack/xnn_blob.h"

namespace etscope {

using LostHandles = std::map<XnnNodeId, std::vector<DebugHandle>>;

/// Some of the backend's passes rebuild a node and drop its handle: a batch norm becomes a depthwise
/// convolution, `addmm` a linear layer, a SiLU two nodes. This finds the record's nodes that such a node can
/// stand for: those of its kind and size, absent from the blob, that lie between the same neighbours.
LostHandles findLostHandles(const XnnBlob& blob, const Partition& partition);

}  // namespace etscope
