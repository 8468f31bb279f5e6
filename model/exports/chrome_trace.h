// The Trace Event format, which Perfetto and chrome://tracing read.
#pragma once

#include <ostream>

#include "model/base/progress.h"
#include "model/queries/filter.h"

namespace etscope {

class Profile;

/// Each block that the filter chooses is a slice with its events inside. Holds one block in memory at a time.
/// Throws Error when it chooses none.
void writeTrace(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out);

}  // namespace etscope
