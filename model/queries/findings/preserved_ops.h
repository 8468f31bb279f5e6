#pragma once

#include <vector>

#include "model/base/progress.h"
#include "model/records/diagnostic.h"

namespace etscope {

class Profile;

/// A `preserved-op-on-cpu` for each type of operator that was kept whole for a backend, and that none took.
std::vector<Diagnostic> diagnosePreservedOps(const Profile& profile, const Progress& progress);

}  // namespace etscope
