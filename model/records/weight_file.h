// What a .ptd holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

struct ExternalWeight {
    std::string name;
    /// Absent for a delegate's own data.
    std::optional<TensorType> type;
    /// Its place in the file. Equal weights share one.
    std::int64_t offset = 0;
    std::int64_t bytes = 0;
};

struct WeightFile {
    std::vector<ExternalWeight> weights;
    /// The whole file.
    Bytes file;
};

}  // namespace etscope
