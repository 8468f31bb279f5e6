#pragma once

#include <filesystem>
#include <list>
#include <set>
#include <vector>

#include "model/exports/files/staged_file.h"
#include "model/store/catalog.h"

namespace etscope {

/// The files of one export. None takes its place until all are written. Members throw Error.
class StagedFiles {
public:
    /// The inputs that `catalog` lists are never replaced.
    explicit StagedFiles(const Catalog& catalog) : catalog_(catalog) {}
    /// Removes the files and folders that it made, unless they were committed.
    ~StagedFiles();
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;

    /// Makes it, with those above it, if it is not there.
    void needFolder(const std::filesystem::path& folder);
    /// Refuses an input, and a destination that was added before.
    const StagedFile& add(const std::filesystem::path& destination);
    void commit();

private:
    const Catalog& catalog_;
    std::list<StagedFile> files_;
    std::set<std::filesystem::path> targets_;
    /// Outermost first.
    std::vector<std::filesystem::path> madeFolders_;
};

}  // namespace etscope
