#pragma once

#include "model/records/program.h"

namespace etscope {

/// Works out what a program leaves unsaid, by following which tensors have been written so far: where a
/// delegate's inputs end and its outputs begin, which tensors are views, and which are state.
/// Each delegate call comes in with all of its arguments as inputs.
void traceDataFlow(ProgramMethod& method);

}  // namespace etscope
