#pragma once

#include <filesystem>

#include "model/store/catalog.h"

namespace etscope {

/// Throws Error when `destination` is one of the files that the profile was read from.
void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination);

}  // namespace etscope
