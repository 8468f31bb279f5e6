#pragma once

#include <string>

#include "model/base/block_set.h"

namespace etscope {

enum class Severity { Error, Warning, Info };

/// Something about the files or the numbers that the user should know before acting on them.
struct Diagnostic {
    Severity severity = Severity::Warning;
    /// Stable, for scripts: `record-mismatch`.
    std::string code;
    std::string message;
    /// Where leaving out some runs is the remedy, those runs.
    BlockSet runsToLeaveOut;

    bool operator==(const Diagnostic&) const = default;
};

}  // namespace etscope
