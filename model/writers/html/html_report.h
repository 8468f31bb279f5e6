#pragma once

#include <filesystem>

#include "model/base/progress.h"
#include "model/measure/filter.h"

namespace etscope {

class Profile;

/// One page that runs no script and loads nothing. Methods, rows and text are limited in number and length,
/// so its size does not grow with the dump.
void exportHtml(const Profile& profile, const Filter& filter, const std::filesystem::path& destination,
                const Progress& progress);

}  // namespace etscope
