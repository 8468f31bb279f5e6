// The folder that a recording goes into. All is made in a hidden folder within it and moved up at the very
// end, so a failure changes nothing. A file is replaced only if the earlier description lists it as it is.
#pragma once

#include <list>

#include "app/cli/record/program_files.h"
#include "model/exports/files/unfinished_path.h"
#include "model/records/recording.h"

namespace etscope {

/// Members throw Error, or std::filesystem::filesystem_error.
class RecordingFolder {
public:
    /// Refuses a folder that would not open as this recording alone. `files` must outlive this.
    RecordingFolder(const std::filesystem::path& folder, const ProgramFiles& files);
    ~RecordingFolder();
    RecordingFolder(const RecordingFolder&) = delete;
    RecordingFolder& operator=(const RecordingFolder&) = delete;

    /// For files that are not kept.
    std::filesystem::path scratch() const { return hidden_ / "scratch"; }
    /// Where a file of the recording waits.
    std::filesystem::path staged(const std::filesystem::path& name) const { return hidden_ / "new" / name; }

    /// Fills in the recording's files and writes its description.
    void commit(Recording recording);

private:
    struct Survey {
        /// Names of the earlier recording's files that must go.
        std::vector<std::filesystem::path> replaced;
        /// Those that the new one needs as they are, with their checksums.
        std::map<std::string, std::string> inherited;
    };

    Survey survey() const;
    bool isAlreadyThere(const std::filesystem::path& source) const;
    bool wouldConfuse(const std::filesystem::path& file) const;

    std::filesystem::path folder_;
    const ProgramFiles& files_;
    /// Innermost first.
    std::list<UnfinishedPath> madeFolders_;
    std::filesystem::path hidden_;
    /// The earlier recording could not be put back, and lies in the hidden folder.
    bool keepsHidden_ = false;
};

/// `etscope-` and random digits.
std::string uniqueFolderName();

}  // namespace etscope
