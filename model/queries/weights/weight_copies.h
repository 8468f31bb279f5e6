// Weights that are stored more than once. Loading compares only samples; all bytes are read only here.
#pragma once

#include <map>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/weights/stored_weights.h"

namespace etscope {

struct WeightCopy {
    WeightId copy;
    WeightId original;
    /// One method reads both under the same name.
    bool sameName = false;
    /// False for two forms of one parameter, as when a backend transposes its copy.
    bool samplesAgree = false;
};

/// Largest first. It reads no file.
std::vector<WeightCopy> weightCopies(const Profile& profile);

/// For each weight whose samples agree with another's, whether all of their bytes do. It has no entry
/// where that is not known, because a file has changed since it was opened.
std::map<WeightId, bool> compareWholeWeights(const Profile& profile, const Progress& progress);

}  // namespace etscope
