// freeze() for FlatBuffers that may hold weights between their tables. The weights stay unread.
#pragma once

#include "model/base/bytes.h"

namespace etscope {

/// All of a .bpte but the .pte in it.
void freezeBundleTables(Bytes bundle);
/// All of a .pte's FlatBuffer but its long inline constants and blobs.
void freezeProgramTables(Bytes structure);

}  // namespace etscope
