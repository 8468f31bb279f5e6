// Which of the files found make up the bundle.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parsers/input/input_file.h"

namespace etscope {

struct SelectedFiles {
    std::vector<InputFile> dumps;
    std::optional<InputFile> program;
    std::optional<InputFile> record;
    std::optional<InputFile> debugBuffer;
    std::vector<InputFile> tensorData;
    std::vector<InputFile> partitionerLogs;
    std::vector<InputFile> descriptions;
    std::vector<InputFile> eagerResults;
    std::vector<Diagnostic> diagnostics;
};

/// Copies count once. Among different programs or records, one in `chosen` wins, then one that was named
/// itself; otherwise it throws ChoiceNeeded. Throws Error if no dump, program or record is left.
SelectedFiles selectFiles(const std::vector<InputFile>& files, const std::vector<std::string>& chosen);

}  // namespace etscope
