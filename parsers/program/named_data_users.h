#pragma once

#include "model/records/program.h"

namespace etscope {

/// Fills Instruction::namedData. A key is a hash that says nothing, but the blob that fetches it holds it
/// as a FlatBuffers string. Each item goes to the first such blob; large blobs are weights, and stay unread.
void findNamedDataUsers(Program& program);

}  // namespace etscope
