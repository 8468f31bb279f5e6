#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

namespace etscope {

/// A file written beside its destination and renamed over it, so that a failure leaves the old one whole.
class StagedFile {
public:
    /// Throws Error, naming the destination, as commit() and write() do.
    explicit StagedFile(std::filesystem::path destination);
    /// Removes what was written unless it was committed.
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// The empty file to fill, for a library that wants a path.
    const std::filesystem::path& path() const { return staged_; }
    /// The file that is replaced: the destination with its links followed.
    const std::filesystem::path& target() const { return target_; }
    /// False once committed, and for a device or a pipe, which is written in place.
    bool isPending() const { return staged_ != target_; }
    void write(const std::function<void(std::ostream&)>& writer) const;
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::filesystem::path destination_;
    std::filesystem::path target_;
    std::filesystem::path staged_;
};

/// Writes and commits a StagedFile.
void writeFileWhole(const std::filesystem::path& destination,
                    const std::function<void(std::ostream&)>& writer);

}  // namespace etscope
