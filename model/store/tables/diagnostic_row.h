#pragma once

#include <string>

#include "model/base/columns.h"
#include "model/records/diagnostic.h"

namespace etscope {

// clang-format off
#define ETSCOPE_DIAGNOSTIC_ROW(COLUMN) \
    COLUMN(Severity, severity, "severity", "How much it matters.") \
    COLUMN(std::string, code, "code", "Stable, for scripts: `record-mismatch`.") \
    COLUMN(std::string, message, "message", "The cause, and then the remedy.") \
    COLUMN(std::string, file, "file", "The input that it is about, if it is about one.") \
    COLUMN(std::string, cause, "cause", "What was found.") \
    COLUMN(std::string, advice, "remedy", "What to do about it.") \
    COLUMN(Action, action, "action", "Which of etscope's flags or controls carries out the remedy, if any.")
// clang-format on
/// Nothing that loading finds has a remedy with arguments.
struct DiagnosticRow {
    ETSCOPE_COLUMNS(ETSCOPE_DIAGNOSTIC_ROW)
    static constexpr TableInfo kTable{.name = "et_diagnostic",
                                      .row = "a warning or note from opening the files"};

    static DiagnosticRow of(const Diagnostic& found) {
        return {found.severity, found.code,          found.message(),    found.file,
                found.cause,    found.remedy.advice, found.remedy.action};
    }
    Diagnostic diagnostic() const { return {severity, code, cause, {advice, action}, file}; }
};

}  // namespace etscope
