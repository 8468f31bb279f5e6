// Keeps the user's word on runs when their files are read again.
#pragma once

#include "model/store/profile.h"

namespace etscope {

/// Whether `after` begins with the very blocks of `before`, so that a block's number still means the same.
bool keepsBlocks(const Blocks& before, const Blocks& after);

/// Assigns the blocks of `profile` as they were in `before`. False if an assignment was lost, since the
/// blocks are others now or no longer fit their method.
bool carryAssignments(const Blocks& before, Profile& profile);

}  // namespace etscope
