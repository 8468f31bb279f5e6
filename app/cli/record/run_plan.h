// What to run: which methods, on which inputs and how often. All of it is checked against the program here,
// since a runtime answers most mistakes with an abort.
#pragma once

#include "app/cli/record/program_files.h"
#include "model/records/recording.h"

namespace etscope {

struct PlannedInput {
    /// As in MethodValue.
    std::string kind;
    std::string text;
    std::string dtype;
    std::vector<std::int64_t> sizes;
    DimOrder order;
    /// A tensor's elements lie in `order`.
    std::string bytes;
};

struct PlannedSeries {
    const ProgramMethod* method = nullptr;
    std::vector<PlannedInput> inputs;
    RunSeries description;
};

/// Never empty. It points into `files`. Throws Error.
std::vector<PlannedSeries> planRuns(const ProgramFiles& files, const RecordOptions& options,
                                    const Progress& progress);

}  // namespace etscope
