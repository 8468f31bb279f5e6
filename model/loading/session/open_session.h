// A session is untrusted, so its rows are copied into tables of our own making and the file is let go.
#pragma once

#include <memory>
#include <string>

#include "model/base/progress.h"
#include "model/store/profile.h"
#include "model/store/session_format.h"

namespace etscope {

struct SessionSource {
    Bytes bytes;
    /// What the profile's files now point to, so that no export overwrites them.
    std::string path;
    std::string debugBufferPath;
};

/// Throws FormatError or Cancelled.
std::unique_ptr<Profile> openSession(const SessionSource& source, const Progress& progress,
                                     const SessionFormat& format = currentSessionFormat());

}  // namespace etscope
