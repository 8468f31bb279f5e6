#pragma once

#include <string>
#include <vector>

namespace etscope {

struct StackFrame {
    std::string file;
    int line = 0;
    std::string function;
    /// The line's text at export. May be empty.
    std::string code;

    bool operator==(const StackFrame&) const = default;
};

/// Outermost frame first.
using StackTrace = std::vector<StackFrame>;

/// False for frames of installed packages and of generated code.
bool isUsersOwn(const StackFrame& frame);

/// The innermost frame that is the user's own, else the innermost of a model library such as
/// torchvision. Null when all frames are PyTorch's or generated.
const StackFrame* sourceFrame(const StackTrace& trace);

}  // namespace etscope
