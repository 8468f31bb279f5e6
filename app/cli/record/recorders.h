// The two ways to run a plan. Each leaves its dumps staged in the folder, and throws Error or Cancelled.
#pragma once

#include "app/cli/record/recording_folder.h"
#include "app/cli/record/run_plan.h"
#include "model/records/dump.h"

namespace etscope {

struct RecordingJob {
    const RecordOptions& options;
    const std::vector<PlannedSeries>& plan;
    /// A bare .pte, since runtimes refuse a .bpte, and its weights. Both paths are absolute.
    std::filesystem::path pte;
    std::optional<std::filesystem::path> weights;
    /// The only one that older runners can run.
    std::string firstMethod;
    const RecordingFolder& folder;
    const Progress& progress;
};

Recording recordWithWheel(const RecordingJob& job);
Recording recordWithRunner(const RecordingJob& job);

/// Says that a series of the plan is running, and how many of its runs are done.
void reportSeries(const RecordingJob& job, std::size_t series, std::int64_t done);

/// Reads a dump that `runtime` has just written, checks that it holds the described runs, and gives
/// `description` its fingerprint.
Dump readRecordedDump(const std::filesystem::path& path, DescribedDump& description,
                      std::string_view runtime);

}  // namespace etscope
