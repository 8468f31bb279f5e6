#pragma once

#include <memory>
#include <type_traits>

#include "model/base/progress.h"
#include "model/store/profile.h"

namespace etscope {

/// The open profiles. Only jobs on the window state's worker touch it.
struct Workspace {
    std::shared_ptr<Profile> profile;
    /// What `profile` is compared with. May be null.
    std::shared_ptr<Profile> baseline;
};

/// Calls a job of any of three forms: `T(const Profile&)`, `T(const Profile&, const Progress&)` or
/// `T(const Workspace&, const Progress&)`.
template <typename Job>
auto runOn(const Workspace& workspace, const Progress& progress, const Job& job) {
    if (!workspace.profile) {
        throw Error("No files are open.");
    }
    if constexpr (std::is_invocable_v<const Job&, const Profile&>) {
        return job(*workspace.profile);
    } else if constexpr (std::is_invocable_v<const Job&, const Profile&, const Progress&>) {
        return job(*workspace.profile, progress);
    } else {
        return job(workspace, progress);
    }
}

}  // namespace etscope
