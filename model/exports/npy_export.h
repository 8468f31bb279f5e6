// Both throw Error when the debug buffer is not open.
#pragma once

#include <filesystem>
#include <optional>

#include "model/base/progress.h"
#include "model/exports/files/staged_files.h"
#include "model/queries/contents/logged_tensors.h"

namespace etscope {

/// Leaves any earlier file whole, and never replaces an input.
void saveNpy(const Profile& profile, LoggedTensorId id, const std::filesystem::path& file);

/// Adds `folder/tensor_N.npy` for the one tensor named, else for each row of the report `tensors`.
void stageNpyFiles(const Profile& profile, const Filter& filter, std::optional<LoggedTensorId> only,
                   const std::filesystem::path& folder, const Progress& progress, StagedFiles& files);

}  // namespace etscope
