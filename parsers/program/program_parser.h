#pragma once

#include "model/base/bytes.h"
#include "model/records/program.h"

namespace etscope {

/// Verifies and reads a .pte or .bpte without touching its weights. The result points into `bytes`.
/// Throws FormatError.
Program parseProgram(Bytes bytes);

}  // namespace etscope
