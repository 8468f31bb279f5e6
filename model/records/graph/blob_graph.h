// The operators inside a delegate call, as its blob lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/base/id.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

using BlobTensorId = Id<struct BlobTensorTag>;

struct BlobTensor {
    TensorType type;
    /// Set for a weight.
    std::optional<std::int64_t> constantBytes;
};

struct BlobNode {
    std::string_view op;
    std::optional<DebugHandle> handle;
    std::vector<BlobTensorId> inputs;
    BlobTensorId output;
};

struct BlobGraph {
    /// In the order in which they run.
    std::vector<BlobNode> nodes;
    IdVector<BlobTensorId, BlobTensor> tensors;
    /// In the order of the call's arguments.
    std::vector<BlobTensorId> inputs;
    std::vector<BlobTensorId> outputs;
};

}  // namespace etscope
