#pragma once

#include <filesystem>

#include "model/base/progress.h"
#include "model/measure/filter.h"

namespace etscope {

class Profile;

/// Writes all of the profile, with its assignments and time scale but without the folders of its files.
/// The filter's choice of runs applies only to the reports, which are added as plain tables for other tools.
/// The one input that may be replaced is the session that the profile came from.
void saveSession(const Profile& profile, const Filter& filter, const std::filesystem::path& destination,
                 const Progress& progress);

}  // namespace etscope
