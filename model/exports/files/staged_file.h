#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>

#include "model/exports/files/overwrite_guard.h"
#include "model/exports/files/unfinished_path.h"

namespace etscope {

/// A file written beside its destination and renamed over it, so that a failure leaves the old one whole.
class StagedFile {
public:
    /// Throws Error, naming the destination, as the other members do; also for what refuseToLoseFile() keeps.
    explicit StagedFile(std::filesystem::path destination, NewContent content = NewContent::Other);

    /// The empty file to fill, for a library that wants a path.
    const std::filesystem::path& path() const { return staged_; }
    /// The file that is replaced: the destination with its links followed.
    const std::filesystem::path& target() const { return target_; }
    /// False once committed, and for a device, a pipe or an open descriptor, which is written in place.
    bool isPending() const { return staged_ != target_; }
    void write(const std::function<void(std::ostream&)>& writer) const;
    /// Waits until the bytes are on the disk, so that a power cut cannot leave an empty file in the old one's
    /// place.
    void flush();
    /// Flushes, if that has not been done. What is not committed is removed.
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::filesystem::path destination_;
    std::filesystem::path target_;
    std::filesystem::path staged_;
    std::optional<UnfinishedPath> unfinished_;
    /// Standard output or error, when that is the destination.
    std::ostream* standardStream_ = nullptr;
    bool isFlushed_ = false;
};

/// `-`, or any name of the file that it goes to.
bool namesStandardOutput(const std::filesystem::path& path);

/// Writes and commits a StagedFile.
void writeFileWhole(const std::filesystem::path& destination,
                    const std::function<void(std::ostream&)>& writer);

}  // namespace etscope
