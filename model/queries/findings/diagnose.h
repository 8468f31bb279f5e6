#pragma once

#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/runs/clusters.h"
#include "model/records/diagnostic.h"

namespace etscope {

class Profile;

/// What loading and matching found, and still holds.
std::vector<Diagnostic> loadingDiagnostics(const Profile& profile, const Filter& filter = {});

/// The same without what concerns times or reference outputs, which play no part there.
std::vector<Diagnostic> diagnosticsForComparingTensors(const Profile& profile);

/// What loading found, and what is wrong with the chosen runs as they are assigned now. Gravest first.
std::vector<Diagnostic> diagnose(const Profile& profile, const Filter& filter, const Progress& progress);

/// Leaves out the group's first chosen run.
Remedy skipWarmUp(const Profile& profile, const RunGroup& group);
/// Gives the slow runs a label of their own.
Remedy separateRuns(const Profile& profile, const RunGroup& group, const RunSplit& split);

}  // namespace etscope
