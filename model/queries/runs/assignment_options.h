// What the user can say about the runs of one label: which method they are, or which group within it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/queries/runs/clusters.h"

namespace etscope {

struct AssignmentOptions {
    /// All of them, whatever the filter.
    RunGroup runs;
    /// Those that fit every one of the runs. With none, any name will do.
    std::vector<std::string> methods;
    /// The method that they belong to now. Empty when it is not known.
    std::string current;
    std::optional<RunSplit> split;
};

/// Throws Error when there is no such label.
AssignmentOptions assignmentOptions(const Profile& profile, const std::string& label);

}  // namespace etscope
