// What a partitioner logged at export about the nodes that it turned down.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/partitioners/reason.h"
#include "model/records/tensors/tensor_type.h"

namespace etscope {

/// It is about each node that fits all that it gives. Logs differ in what that is, and leave the rest empty.
struct LoggedRefusal {
    /// Narrows a line that names only an operator.
    enum class OnlyIf { Always, RankAboveFive, Bfloat16, AlphaIsNotOne, DimIsLeftOut };

    /// As a program spells it: `XnnpackBackend`.
    std::string backend;
    std::string method;
    std::string node;
    std::optional<DebugHandle> handle;
    /// With or without its namespace, in either case: `aten.add.Tensor`.
    std::string op;
    /// For a node without a handle, whose `op` is then the one before decomposition.
    std::optional<std::string> module;
    /// The results, then the inputs.
    std::vector<TensorType> tensors;
    OnlyIf onlyIf = OnlyIf::Always;

    Reason reason = Reason::Unknown;
    /// The partitioner's own words.
    std::string message;
};

using PartitionerLog = std::vector<LoggedRefusal>;

}  // namespace etscope
