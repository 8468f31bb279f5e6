// People record again into a folder while it is being read. Inputs are mapped, so that weights cost nothing,
// and a mapping changes with its file. Three rules make that safe:
// - a page that the file has lost reads as zeros, where the system would end the process;
// - a parser that checks bytes first and trusts them afterwards calls freeze() on them before it checks;
// - nothing that was read counts until requireUnchanged() has passed.
// Windows needs only the last rule: there, nobody can write to a file while it is mapped.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "parsers/input/storage/open_file.h"

namespace etscope {

/// A regular file, as it was when this was made. Make it before opening the file.
class WatchedFile : public std::enable_shared_from_this<WatchedFile> {
public:
    explicit WatchedFile(std::filesystem::path path);

    std::uint64_t size() const { return version_.size; }
    /// Throws Error, which names the file, if it was changed, replaced or removed, or could not be read.
    void requireUnchanged() const;
    /// Throws std::system_error.
    SharedBytes map(const OpenFile& file);

private:
    friend class InputMappings;

    struct Version {
        std::uint64_t inode = 0;
        std::uint64_t size = 0;
        std::filesystem::file_time_type written;

        bool operator==(const Version&) const = default;
    };

    Version currentVersion() const;

    std::filesystem::path path_;
    Version version_;
    std::atomic<bool> lostPage_ = false;
    /// Holds off writers, from a long freeze() until the mapping goes.
    std::optional<OpenFile> lease_;
};

/// Keeps bytes that a WatchedFile mapped as they are, for as long as the mapping lives; other bytes never
/// change anyway. It puts a private copy in their place or, for many bytes and where the system allows it,
/// makes writers wait. Meanwhile no other thread may read the mapping. Throws Error or std::system_error.
void freeze(Bytes bytes);

}  // namespace etscope
