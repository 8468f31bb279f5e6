// The weights that a delegate's blob holds or fetches.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/id.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

enum class WeightRole {
    /// Any parameter, buffer or constant that is none of the following.
    Weight,
    Bias,
    /// The scales or zero points of a quantised weight.
    Scales,
    /// The first value of a buffer that the method changes.
    State,
    /// A whole blob that cannot be read: weights and compiled code together.
    Blob,
};

constexpr auto namesOf(WeightRole /*unused*/) {
    return std::to_array<std::string_view>({"weight", "bias", "scales", "state", "blob"});
}

struct BlobWeight {
    /// Its key among the named data. Empty if it lies in the blob.
    std::string key;
    /// Otherwise, where.
    Bytes inBlob;
    std::int64_t bytes = 0;
    /// In the backend's layout.
    TensorType type;
    WeightRole role = WeightRole::Weight;
};

/// One operator of a blob that has weights.
struct BlobLayer {
    /// The nodes of which it runs one. Empty if the blob does not tell.
    std::vector<DebugHandle> handles;
    /// The handles come from lining the blob up with the record.
    bool inferred = false;
    /// Scales follow the weight that they belong to.
    std::vector<BlobWeight> weights;
};

}  // namespace etscope
