// Both throw Error when the debug buffer is not open, and leave any earlier file whole.
#pragma once

#include <filesystem>

#include "model/base/progress.h"
#include "model/contents/tensors/logged_tensors.h"

namespace etscope {

void saveNpy(const Profile& profile, LoggedTensorId id, const std::filesystem::path& file);

/// Writes `folder/tensor_N.npy` for the one tensor named, else for each row of the report `tensors`.
void exportNpy(const Profile& profile, const Filter& filter, std::optional<LoggedTensorId> only,
               const std::filesystem::path& folder, const Progress& progress);

}  // namespace etscope
