#pragma once

#include <string>
#include <vector>

namespace etscope {

/// The columns of `operators` that a table shows until the user chooses others.
inline std::vector<std::string> usualOperatorColumns() {
    return {"op", "per_run", "share", "p50", "module", "backend", "shapes", "instruction"};
}

}  // namespace etscope
