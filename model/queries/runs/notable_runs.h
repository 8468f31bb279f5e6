#pragma once

#include <optional>

#include "model/store/block.h"

namespace etscope {

/// The run whose time is the median, or just below it. Absent without runs, as is the next.
std::optional<BlockId> typicalRun(const RunGroup& group);
std::optional<BlockId> slowestRun(const RunGroup& group);

}  // namespace etscope
