// The Trace Event format, which Perfetto and chrome://tracing read.
#pragma once

#include <filesystem>

#include "model/base/progress.h"
#include "model/measure/filter.h"

namespace etscope {

class Profile;

/// Each block that the filter chooses is a slice with its events inside. Holds one block in memory at a time.
void exportTrace(const Profile& profile, const Filter& filter, const std::filesystem::path& destination,
                 const Progress& progress);

}  // namespace etscope
