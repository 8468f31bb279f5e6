// The graph that an XNNPACK blob hands to the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/id.h"
#include "model/records/blob_weights.h"
#include "model/records/tensors/tensor_type.h"
#include "parsers/backends/xnnpack/xnn_op.h"

namespace etscope {

using XnnNodeId = Id<struct XnnNodeTag>;
using XnnTensorId = Id<struct XnnTensorTag>;

struct XnnTensor {
    /// In the layout that the library sees: channels last around convolutions.
    TensorType type;
    bool quantised = false;
    /// Its scale is found at run time.
    bool dynamicallyQuantised = false;
    bool constant = false;
    /// An input or an output of the call.
    bool external = false;
    /// The place of such a tensor among the call's arguments.
    std::uint32_t argument = 0;
    std::optional<XnnNodeId> producer;
    std::vector<XnnNodeId> consumers;
    /// A constant's data and then its scales, as far as the blob says where they lie.
    std::vector<BlobWeight> stored;
};

struct XnnNode {
    XnnOp op = XnnOp::Unknown;
    /// Absent for a node that the backend's passes made.
    std::optional<DebugHandle> handle;
    std::vector<XnnTensorId> inputs;
    /// Absent when the node's kind is unknown.
    std::optional<XnnTensorId> output;
    /// A convolution with a 1x1 filter, no stride and no groups: a matrix product.
    bool pointwise = false;
};

struct XnnBlob {
    /// In the order in which they run, with the clamps that the library adds as it defines them.
    IdVector<XnnNodeId, XnnNode> nodes;
    IdVector<XnnTensorId, XnnTensor> tensors;
};

/// Nothing when the bytes are not an XNNPACK blob, or are damaged.
std::optional<XnnBlob> readXnnBlob(Bytes bytes);

}  // namespace etscope
