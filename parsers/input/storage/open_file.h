// The only file of the parsers that calls the operating system. Everything here throws std::system_error.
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
    void append(Bytes bytes) const;
    /// The whole file, read-only. Pages are read when first touched, so parts that nobody reads cost nothing.
    SharedBytes map() const;

private:
    explicit OpenFile(int descriptor);

    int descriptor_;
};

}  // namespace etscope
