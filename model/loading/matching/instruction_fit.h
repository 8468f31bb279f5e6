#pragma once

#include <cstdint>
#include <optional>

#include "model/loading/matching/exported_method.h"
#include "model/loading/trace/trace.h"

namespace etscope {

/// Whether a run's calls can be the method's instructions, judged by the program or else by the record.
/// Absent when they cannot; otherwise how many calls the record leaves unexplained.
std::optional<std::int64_t> instructionMisfit(const Trace& trace, const TracePattern& run,
                                              const ExportedMethod& method);

}  // namespace etscope
