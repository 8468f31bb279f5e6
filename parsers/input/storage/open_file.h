// Everything here throws std::system_error.
#pragma once

#include <filesystem>

#include "parsers/input/storage/shared_bytes.h"

namespace etscope {

/// Closes its file descriptor.
class OpenFile {
public:
    /// Read-only.
    static OpenFile existing(const std::filesystem::path& path);
    /// A file without a name in the temporary folder. It vanishes with its last mapping, even in a crash.
    static OpenFile temporary();

    OpenFile(OpenFile&& other) noexcept;
    OpenFile& operator=(OpenFile&&) = delete;
    ~OpenFile();

    /// The next `count` bytes; fewer only at the end.
    std::string read(std::size_t count) const;
    /// Fills `target`, as far as the file reaches. Any thread may call it.
    void readAt(std::uint64_t offset, std::span<std::uint8_t> target) const;
    void append(Bytes bytes) const;
    /// Until this is closed, whoever opens the file to write it is refused on Windows, and waits up to 45 s
    /// on Linux. False if somebody has it open for writing, on Linux for another user's file, and elsewhere.
    bool holdOffWriters();
    /// The first `size` bytes, read-only. Pages are read when first touched, so parts that nobody reads cost
    /// nothing. For a file that others can write to, use WatchedFile.
    SharedBytes map(std::size_t size) const;

private:
    explicit OpenFile(int descriptor);

    int descriptor_;
};

}  // namespace etscope
