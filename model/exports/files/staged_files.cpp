#include "model/exports/files/staged_files.h"

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/exports/files/overwrite_guard.h"

namespace etscope {

void StagedFiles::needFolder(const std::filesystem::path& folder) {
    std::error_code error =
        folder.empty() || folder == "-" ? make_error_code(std::errc::invalid_argument) : std::error_code();
    std::filesystem::path reached = folder.root_path();
    const std::filesystem::path parts = folder.relative_path();
    for (auto part = parts.begin(); part != parts.end() && !error; ++part) {
        reached /= *part;
        if (!std::filesystem::is_directory(reached, error) &&
            std::filesystem::create_directory(reached, error)) {
            madeFolders_.emplace_front(reached);
        }
    }
    if (error) {
        throw Error(fmt::format("{}: the folder cannot be made ({}); choose another", folder.string(),
                                error.message()));
    }
}

const StagedFile& StagedFiles::add(const std::filesystem::path& destination, NewContent content) {
    refuseToOverwriteInput(catalog_, destination);
    const StagedFile& file = files_.emplace_back(destination, content);
    if (file.isPending() && !targets_.insert(file.target()).second) {
        throw Error(destination.string() +
                    ": two outputs would be written to this file; give each a name of its own");
    }
    return file;
}

void StagedFiles::commit() {
    for (StagedFile& file : files_) {
        file.flush();
    }
    for (StagedFile& file : files_) {
        file.commit();
    }
    for (UnfinishedPath& folder : madeFolders_) {
        folder.keep();
    }
}

}  // namespace etscope
