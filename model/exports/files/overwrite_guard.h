#pragma once

#include <filesystem>

#include "model/store/catalog.h"

namespace etscope {

/// Throws Error when `destination` is one of the profile's inputs, by any name or link.
void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination);

}  // namespace etscope
