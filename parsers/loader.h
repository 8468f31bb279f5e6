// From the paths that a user names to an open profile.
#pragma once

#include <memory>

#include "model/loading/load.h"
#include "model/records/bundle.h"

namespace etscope {

/// Finds the files by their content and parses them. Throws Error, naming the file.
Bundle readBundle(const LoadRequest& request, const Progress& progress);

/// Opens a bundle or a saved session: the LoadFunction of both programs.
std::unique_ptr<Profile> loadProfile(const LoadRequest& request, const Progress& progress);

}  // namespace etscope
