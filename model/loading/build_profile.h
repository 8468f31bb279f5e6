#pragma once

#include <memory>

#include "model/base/progress.h"
#include "model/records/backend.h"
#include "model/records/bundle.h"
#include "model/store/profile.h"

namespace etscope {

/// Matches runs to methods, attributes their events and stores the result.
std::unique_ptr<Profile> buildProfile(Bundle bundle, const BackendSet& backends, const Progress& progress);

}  // namespace etscope
