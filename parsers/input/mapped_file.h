// The only file of the parsers that calls the operating system.
#pragma once

#include <cstddef>
#include <filesystem>

#include "model/base/bytes.h"

namespace etscope {

/// A file's bytes, read-only. Pages are read when first touched, so parts that nobody reads cost nothing.
class MappedFile {
public:
    /// Throws std::system_error.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    Bytes bytes() const { return {static_cast<const std::uint8_t*>(address_), size_}; }

private:
    void* address_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace etscope
