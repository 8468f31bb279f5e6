// Reads a zip that is already in memory, or mapped. Only the directory and the entries asked for are touched.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"

struct zip;
struct zip_source;

namespace etscope {

struct ZipEntry {
    /// With its folders: `bundle/model.pte`. A folder's own entry ends in `/`.
    std::string name;
    /// As the directory states it. Reading never yields more.
    std::uint64_t size = 0;
    std::uint64_t compressedSize = 0;
    std::uint64_t index = 0;
    std::uint32_t crc = 0;
};

/// Every member throws FormatError for a damaged archive. One thread at a time.
class ZipArchive {
public:
    static constexpr std::uint64_t kMaxEntries = 100'000;

    /// `bytes` must outlive the archive.
    explicit ZipArchive(Bytes bytes);

    static bool hasSignature(Bytes bytes);

    /// In the directory's order.
    const std::vector<ZipEntry>& entries() const { return entries_; }
    /// Null when there is none of that name.
    const ZipEntry* find(std::string_view name) const;

    /// The whole entry, then `padding` zeros. One above `limit` is refused unread.
    std::string read(const ZipEntry& entry, std::uint64_t limit, std::size_t padding = 0) const;
    /// Lends `user` the whole entry, followed by `padding` readable bytes. A long uncompressed one is frozen
    /// in place, and another thread checks it meanwhile: if it is damaged, that error replaces any of
    /// `user`'s.
    void use(const ZipEntry& entry, std::uint64_t limit, std::size_t padding,
             const std::function<void(Bytes)>& user) const;
    /// At most the first `count` bytes, to tell what the entry is.
    std::string head(const ZipEntry& entry, std::size_t count) const;
    /// Hands the entry to `sink` piece by piece, in constant memory.
    void stream(const ZipEntry& entry, const std::function<void(Bytes)>& sink) const;

private:
    /// Absent unless the entry lies in the archive as it is, with `padding` bytes after it.
    std::optional<Bytes> inPlace(const ZipEntry& entry, std::size_t padding) const;

    Bytes bytes_;
    /// Owned by the archive.
    zip_source* source_ = nullptr;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::vector<ZipEntry> entries_;
};

}  // namespace etscope
