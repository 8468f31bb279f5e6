#pragma once

#include <filesystem>
#include <forward_list>
#include <list>
#include <set>

#include "model/exports/files/staged_file.h"
#include "model/store/catalog.h"

namespace etscope {

/// The files of one export. None takes its place until all are written. Members throw Error.
/// What it made and did not commit is removed.
class StagedFiles {
public:
    /// The inputs that `catalog` lists are never replaced.
    explicit StagedFiles(const Catalog& catalog) : catalog_(catalog) {}

    /// Makes it, with those above it, if it is not there.
    void needFolder(const std::filesystem::path& folder);
    /// Refuses an input, and a destination that was added before.
    const StagedFile& add(const std::filesystem::path& destination, NewContent content = NewContent::Other);
    void commit();

private:
    const Catalog& catalog_;
    /// Innermost first, the order in which they are removed once the files have gone.
    std::forward_list<UnfinishedPath> madeFolders_;
    std::list<StagedFile> files_;
    std::set<std::filesystem::path> targets_;
};

}  // namespace etscope
