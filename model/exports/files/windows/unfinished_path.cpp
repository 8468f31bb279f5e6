#include "model/exports/files/unfinished_path.h"

#include <mutex>
#include <utility>

#include "model/base/windows/handle.h"

namespace etscope {
namespace {

// The handler has no other way to reach them. The newest is first, so a file precedes its folder.
std::list<std::filesystem::path> unfinishedPaths;
std::mutex unfinishedPathsMutex;

void removeFileOrEmptyFolder(const std::filesystem::path& path) {
    if (!DeleteFileW(path.c_str())) {
        RemoveDirectoryW(path.c_str());
    }
}

/// Windows calls it on a thread of its own. It cannot remove a file that is open for writing at that moment.
BOOL WINAPI removeUnfinished(DWORD /*event*/) {
    // Never released, so that no other thread begins another file.
    unfinishedPathsMutex.lock();
    for (const std::filesystem::path& path : unfinishedPaths) {
        removeFileOrEmptyFolder(path);
    }
    // The next handler ends the process.
    return FALSE;
}

}  // namespace

UnfinishedPath::UnfinishedPath(std::filesystem::path path) {
    const std::scoped_lock lock(unfinishedPathsMutex);
    entry_ = unfinishedPaths.insert(unfinishedPaths.begin(), std::move(path));
}

UnfinishedPath::~UnfinishedPath() {
    if (!isKept_) {
        removeFileOrEmptyFolder(*entry_);
        keep();
    }
}

void UnfinishedPath::keep() {
    if (!std::exchange(isKept_, true)) {
        const std::scoped_lock lock(unfinishedPathsMutex);
        unfinishedPaths.erase(entry_);
    }
}

void removeUnfinishedPathsOnSignals() {
    SetConsoleCtrlHandler(removeUnfinished, TRUE);
}

}  // namespace etscope
