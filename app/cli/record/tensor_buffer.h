// The debug buffer. The runtime aborts when it is full, and writes all of it, used or not.
#pragma once

#include "app/cli/record/run_plan.h"
#include "model/records/dump.h"

namespace etscope {

/// Enough for the plan if no instruction runs twice. Throws Error if a tensor has a type that the tracer
/// cannot log.
std::int64_t bufferBytesFor(const std::vector<PlannedSeries>& plan);

/// Up to the end of the last tensor that the dump refers to.
std::int64_t usedBufferBytes(const Dump& dump);

}  // namespace etscope
