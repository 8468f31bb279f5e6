// From the paths that a user names to the files among them that are ours, whatever they are called.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/ticks.h"
#include "model/loading/load.h"
#include "parsers/input/input_file.h"

namespace etscope {

struct Discovery {
    /// In the order given, and by name within a folder or zip. Zips, gzips and logs have been unpacked.
    std::vector<InputFile> files;
    std::optional<TimeUnit> statedTick;
    /// How many of the dumps come from logs that state it.
    std::size_t dumpsStatingTick = 0;
    /// Files that seem meant for us but cannot be used.
    std::vector<Diagnostic> diagnostics;
    /// The files on disk behind both lists, which no export may replace.
    std::vector<std::string> inputPaths;
};

/// Throws Error when a path yields nothing of ours. Other files in a folder cost a look at their first bytes.
Discovery discoverFiles(const LoadRequest& request, const Progress& progress);

}  // namespace etscope
