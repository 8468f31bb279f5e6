// What a dump holds beside times: the values that a run logged, and an application's allocations.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"
#include "model/records/tensors/raw_tensor.h"

namespace etscope {

struct LoggedValue {
    /// Counts within its dump.
    std::size_t block = 0;
    /// Absent for one of the method's outputs.
    std::optional<InstructionId> instruction;
    /// Set for a value from inside a delegate.
    std::string delegateId;
    /// A number holds its own data. A tensor's lies in the debug buffer, at `offset`.
    RawTensor tensor;
    std::optional<std::int64_t> offset;
};

struct LoggedAllocation {
    std::size_t block = 0;
    std::string allocator;
    std::int64_t bytes = 0;
};

struct LoggedEvents {
    /// In stored order, with lists flattened.
    std::vector<LoggedValue> values;
    std::vector<LoggedAllocation> allocations;
    /// The events after these were over the limit.
    bool cutShort = false;
};

}  // namespace etscope
