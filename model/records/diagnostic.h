#pragma once

#include <string>

#include "model/base/remedy.h"

namespace etscope {

enum class Severity { Error, Warning, Info };

/// Something about the files or the numbers that the user should know before acting on them.
struct Diagnostic {
    Severity severity = Severity::Warning;
    /// Stable, for scripts: `record-mismatch`.
    std::string code;
    /// What was found, in words that name the file.
    std::string cause;
    Remedy remedy;
    /// The path of the input that it is about. Empty when it is about no single one.
    std::string file;

    std::string message(Wording wording = plainAdvice) const { return messageOf(cause, remedy, wording); }
    bool operator==(const Diagnostic&) const = default;
};

}  // namespace etscope
