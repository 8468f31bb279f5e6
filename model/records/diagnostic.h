#pragma once

#include <string>

#include "model/base/block_set.h"
#include "model/base/columns.h"

namespace etscope {

enum class Severity { Error, Warning, Info };

// clang-format off
#define ETSCOPE_DIAGNOSTIC(COLUMN) \
    COLUMN(Severity, severity, "severity", "How much it matters.", Severity::Warning) \
    COLUMN(std::string, code, "code", "Stable, for scripts: `record-mismatch`.") \
    COLUMN(std::string, message, "message", "What the user is told.")
// clang-format on
/// Something about the files or the numbers that the user should know before acting on them.
struct Diagnostic {
    ETSCOPE_COLUMNS(ETSCOPE_DIAGNOSTIC)
    static constexpr TableInfo kTable{.name = "et_diagnostic", .row = "something that loading found amiss"};
    /// Where leaving out some runs is the remedy, those runs.
    BlockSet runsToLeaveOut;

    bool operator==(const Diagnostic&) const = default;
};

}  // namespace etscope
