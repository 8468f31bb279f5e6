// What the id of a Vulkan event says about one shader dispatch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/tensors/tensor_type.h"

namespace etscope {

struct Dispatch {
    std::string shader;
    /// `aten.add.Tensor`. Empty before release 1.1, and for a copy, whose id names a neighbour's operator.
    std::string op;
    /// Shared by the dispatches of one operator.
    std::optional<std::int64_t> operatorId;
    std::vector<TensorType> inputs;
    std::vector<TensorType> outputs;
    /// It moves a tensor between host memory and the GPU's layout, or between types.
    bool staging = false;
};

/// Reads a JSON id or an older `<shader>_<n>`. Nothing for an id of another form.
std::optional<Dispatch> readDispatch(std::string_view id);

}  // namespace etscope
