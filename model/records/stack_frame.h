#pragma once

#include <string>
#include <vector>

#include "model/base/columns.h"

namespace etscope {

// clang-format off
#define ETSCOPE_STACK_FRAME(COLUMN) \
    COLUMN(std::string, file, "file", "The path on the machine that exported the model.") \
    COLUMN(int, line, "line", "The line, counted from 1.") \
    COLUMN(std::string, function, "function", "The Python function.") \
    COLUMN(std::string, code, "code", "The line's text at export. May be empty.")
// clang-format on
struct StackFrame {
    ETSCOPE_COLUMNS(ETSCOPE_STACK_FRAME)

    bool operator==(const StackFrame&) const = default;
};

/// Outermost frame first.
using StackTrace = std::vector<StackFrame>;

/// False for frames of installed packages and of generated code.
bool isUsersOwn(const StackFrame& frame);

/// The innermost frame outside PyTorch and ExecuTorch, so a line of transformers counts. Failing that, the
/// innermost of one of ExecuTorch's example models. Null when there is neither.
const StackFrame* sourceFrame(const StackTrace& trace);

}  // namespace etscope
