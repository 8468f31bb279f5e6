#pragma once

#include "model/store/catalog.h"
#include "views/widgets/empty_state.h"

namespace etscope {

/// What a file of this kind would add, and how to make one.
Explanation missingFile(FileKind kind);

}  // namespace etscope
