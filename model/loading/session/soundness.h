#pragma once

#include "model/base/progress.h"
#include "model/store/profile.h"

namespace etscope {

/// Throws FormatError for whatever a report, or an assignment, would stumble over later. Only a session can
/// hold such things, and only while it is being opened can the error name its file.
void requireSoundProfile(const Profile& profile, const Progress& progress);

}  // namespace etscope
