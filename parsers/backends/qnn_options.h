#pragma once

#include <string>

#include "model/records/compile_spec.h"

namespace etscope {

/// QNN packs all of its options into one spec. Any other, or one that cannot be read, is shown as it is.
std::string describeQnnSpec(const CompileSpec& spec);

}  // namespace etscope
