// exports turns results into bytes: CSV and other text, HTML, traces, arrays and saved sessions. Each writer
// escapes text from users' files for its own format. A file is written under another name and renamed when
// it is whole, so each function here throws Error or Cancelled, and then has changed nothing.
#pragma once

#include <filesystem>
#include <optional>

#include "model/base/progress.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/queries/filter.h"

namespace etscope {

struct ExportTargets {
    /// Gets every report, as `NAME.csv`.
    std::optional<std::filesystem::path> csvFolder;
    std::optional<std::filesystem::path> sessionFile;
    std::optional<std::filesystem::path> traceFile;
    std::optional<std::filesystem::path> htmlFile;
    /// Gets `tensor_N.npy` for `onlyTensor`, or else for each row of the report `tensors`.
    std::optional<std::filesystem::path> npyFolder;
    std::optional<LoggedTensorId> onlyTensor;

    bool empty() const { return !csvFolder && !sessionFile && !traceFile && !htmlFile && !npyFolder; }
};

/// Writes all of the targets or none, and never over an input.
void exportFiles(const Profile& profile, const Filter& filter, const ExportTargets& targets,
                 const Progress& progress);

// One target each.
void exportCsv(const Profile& profile, const Filter& filter, const std::filesystem::path& folder,
               const Progress& progress);
void exportHtml(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                const Progress& progress);
void exportTrace(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                 const Progress& progress);
/// This alone may replace an input: the session that the profile came from.
void saveSession(const Profile& profile, const Filter& filter, const std::filesystem::path& file,
                 const Progress& progress);

}  // namespace etscope
