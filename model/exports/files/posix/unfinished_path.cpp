#include "model/exports/files/unfinished_path.h"

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include <unistd.h>

namespace etscope {
namespace {

using PathList = std::list<std::filesystem::path>;

constexpr std::array kEndingSignals{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXFSZ};

// A signal handler has no other way to reach them. The newest is first, so a file precedes its folder.
PathList unfinishedPaths;
std::atomic_flag unfinishedPathsBusy;

sigset_t endingSignals() {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : kEndingSignals) {
        sigaddset(&set, signal);
    }
    return set;
}

/// A handler on another thread waits for this, so nothing here may allocate; none can run on this thread.
void moveEntry(PathList& from, PathList::iterator entry, PathList& to) {
    const sigset_t ending = endingSignals();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &ending, &before);
    while (unfinishedPathsBusy.test_and_set()) {
    }
    to.splice(to.begin(), from, entry);
    unfinishedPathsBusy.clear();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void removeFileOrEmptyFolder(const std::filesystem::path& path) {
    if (unlink(path.c_str()) != 0) {
        rmdir(path.c_str());
    }
}

void removeUnfinishedAndDie(int signal) {
    // Never released, so that no other thread begins another file.
    while (unfinishedPathsBusy.test_and_set()) {
    }
    for (const std::filesystem::path& path : unfinishedPaths) {
        removeFileOrEmptyFolder(path);
    }
    // Another signal may be pending, whose handler would wait for ever.
    for (const int ending : kEndingSignals) {
        std::signal(ending, SIG_DFL);
    }
    std::raise(signal);
}

}  // namespace

UnfinishedPath::UnfinishedPath(std::filesystem::path path) {
    PathList own{std::move(path)};
    entry_ = own.begin();
    moveEntry(own, entry_, unfinishedPaths);
}

UnfinishedPath::~UnfinishedPath() {
    if (!isKept_) {
        removeFileOrEmptyFolder(*entry_);
        keep();
    }
}

void UnfinishedPath::keep() {
    if (!std::exchange(isKept_, true)) {
        PathList own;
        moveEntry(unfinishedPaths, entry_, own);
    }
}

void removeUnfinishedPathsOnSignals() {
    struct sigaction action {};
    action.sa_handler = removeUnfinishedAndDie;
    action.sa_mask = endingSignals();
    for (const int signal : kEndingSignals) {
        struct sigaction before {};
        if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signal, &action, nullptr);
        }
    }
}

}  // namespace etscope
