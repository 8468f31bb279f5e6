#pragma once

#include <filesystem>

#include "model/base/progress.h"
#include "model/measure/filter.h"

namespace etscope {

class Profile;

/// Writes every report as `folder/NAME.csv`. No earlier file is replaced until all are written.
void exportCsv(const Profile& profile, const Filter& filter, const std::filesystem::path& folder,
               const Progress& progress);

}  // namespace etscope
