#pragma once

#include "model/records/program.h"
#include "parsers/memory_budget.h"
#include "parsers/program/program_data.h"

namespace etscope {

/// Reads one verified plan, checking every index in it. Throws FormatError.
ProgramMethod readProgramMethod(const pte::Plan& plan, ProgramData& data, MemoryBudget& budget);

}  // namespace etscope
