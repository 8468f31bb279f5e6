#pragma once

#include <ostream>

#include "model/base/progress.h"
#include "model/queries/filter.h"

namespace etscope {

class Profile;

/// Writes all of the profile, with its assignments and time scale but without the folders of its files.
/// The filter's choice of runs applies only to the reports, which are added as plain tables for other tools.
void writeSession(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out);

}  // namespace etscope
