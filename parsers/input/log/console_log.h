// Dumps that a board printed to its console as base64, after terminals and editors have had their turn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/progress.h"
#include "model/base/ticks.h"

namespace etscope {

struct ConsoleLog {
    /// Decoded, in the order printed, but not yet verified.
    std::vector<std::string> dumps;
    std::vector<std::string> debugBuffers;
    /// For each dump that was printed but is not whole: the line, the cause and the remedy.
    std::vector<std::string> faults;
    std::optional<TimeUnit> statedTick;
};

/// Reads ASCII, UTF-8 and UTF-16 alike. Throws FormatError only past the limit on dumps.
ConsoleLog parseConsoleLog(Bytes text, const Progress& progress);

/// Much quicker than parsing. It misses only bare base64 that is wrapped within its first 16 characters.
bool mayHoldDump(Bytes text);

}  // namespace etscope
