// Finds the source of a stack frame on this machine, though its path is from the one that exported.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/records/stack_frame.h"

namespace etscope {

struct SourceFile {
    std::filesystem::path path;
    std::vector<std::string> lines;
    /// The frame's line does not read as it did at export.
    bool changed = false;
};

/// Tries the frame's own path, then each end of it (`net/models.py`, `models.py`) in each folder.
/// A file whose line still reads the same wins. Failing that, one from the frame's path or from
/// `named` folders will do, but none from `guessed` ones.
std::optional<SourceFile> findSource(const StackFrame& frame, std::span<const std::filesystem::path> named,
                                     std::span<const std::filesystem::path> guessed);

/// `models.py`, whether the path is from Windows or not.
std::string sourceFileName(const StackFrame& frame);

}  // namespace etscope
