// The program to record, and the files beside it that belong in its bundle.
#pragma once

#include "app/cli/record/record_options.h"
#include "model/base/progress.h"
#include "model/records/bundle.h"
#include "parsers/input/content_kind.h"

namespace etscope {

struct ProgramFiles {
    Input<Program> program;
    std::optional<std::filesystem::path> record;
    std::optional<std::filesystem::path> weights;
    std::vector<std::filesystem::path> partitionerLogs;

    std::vector<std::filesystem::path> paths() const;
};

/// Throws Error.
ProgramFiles findProgramFiles(const RecordOptions& options, const Progress& progress);

/// Unpacks nothing. Foreign for what is not a readable file, and Record only for an ETRecord.
ContentKind kindOfFile(const std::filesystem::path& path);

}  // namespace etscope
