#pragma once

#include <ostream>

#include "model/base/progress.h"
#include "model/queries/filter.h"

namespace etscope {

class Profile;

/// One page that runs no script and loads nothing. Methods, rows and text are limited in number and length,
/// so its size does not grow with the dump.
void writeHtml(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out);

}  // namespace etscope
