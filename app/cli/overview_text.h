#pragma once

#include <ostream>

#include "model/base/progress.h"
#include "model/queries/filter.h"

namespace etscope {

class Profile;

/// The Overview for a terminal: all methods, then for each its findings and its costliest rows.
void writeOverview(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out);

}  // namespace etscope
