#pragma once

#include <filesystem>
#include <list>

namespace etscope {

/// A file, or a folder that is left empty, which is removed unless it is kept: when this object goes, or a
/// signal ends the process.
class UnfinishedPath {
public:
    explicit UnfinishedPath(std::filesystem::path path);
    ~UnfinishedPath();
    UnfinishedPath(const UnfinishedPath&) = delete;
    UnfinishedPath& operator=(const UnfinishedPath&) = delete;

    void keep();

private:
    std::list<std::filesystem::path>::iterator entry_;
    bool isKept_ = false;
};

/// For main(). The process still dies of the signal. One that is ignored, as under nohup, stays so.
void removeUnfinishedPathsOnSignals();

}  // namespace etscope
