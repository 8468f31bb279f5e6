// A file may hold several dumps: from `cat`, or from a runner that appends.
#pragma once

#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/progress.h"

namespace etscope {

struct DumpInFile {
    /// With the padding after it.
    Bytes bytes;
    /// If it was written in text mode, which puts a CR before each LF: the dump without those.
    std::string restored;
};

/// Gives at least one, and leaves damage for the parser to name. Of long padding, little is read.
std::vector<DumpInFile> splitDumps(Bytes file, const Progress& progress);

}  // namespace etscope
