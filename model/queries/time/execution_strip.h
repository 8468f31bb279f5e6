// A method as its delegate calls and CPU kernels, in the order in which they run.
#pragma once

#include <vector>

#include "model/queries/time/workload.h"

namespace etscope {

struct StripStep {
    InstructionId instruction;
    /// Its kind is Kernel or Delegate.
    OperatorId op;
    /// Per run, with all that ran inside it. 0 for a method without runs.
    FractionalTicks mean;
};

/// The instructions that ran; if none was timed, those that the program or the record lists.
std::vector<StripStep> executionStrip(const Catalog& catalog, const Workload& workload);

}  // namespace etscope
