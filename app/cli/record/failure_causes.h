// Turns what a runtime printed before it failed into one sentence that says what to do.
#pragma once

#include "app/cli/record/process.h"
#include "app/cli/record/run_plan.h"

namespace etscope {

enum class RuntimeKind { Wheel, Runner };

/// `runtime` names it: `the executorch wheel`.
Error runFailure(RuntimeKind kind, std::string_view runtime, const PlannedSeries& series,
                 const ProcessResult& result);

/// The last line that is not blank, shortened. Empty if there is none.
std::string lastLineOf(std::string_view output);

/// The rest of each line that holds `marker`.
std::vector<std::string_view> textsAfter(std::string_view output, std::string_view marker);

}  // namespace etscope
