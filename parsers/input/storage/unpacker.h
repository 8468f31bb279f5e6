// Turns zip entries, gzip files and pipes into plain bytes, within the limits of one load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "model/base/progress.h"
#include "parsers/input/storage/open_file.h"
#include "parsers/zip/zip_archive.h"

namespace etscope {

/// Small results stay in memory and large ones go to temporary files. Members throw FormatError.
class Unpacker {
public:
    explicit Unpacker(const Progress& progress) : progress_(progress) {}

    SharedBytes unzip(const ZipArchive& archive, const ZipEntry& entry);
    SharedBytes gunzip(Bytes packed);
    /// `head`, which was already read from the pipe, and all that follows it.
    SharedBytes drain(Bytes head, const OpenFile& pipe);

private:
    class Spool;

    void charge(std::uint64_t packed, std::uint64_t unpacked);

    const Progress& progress_;
    std::uint64_t packed_ = 0;
    std::uint64_t unpacked_ = 0;
    std::size_t inMemory_ = 0;
};

/// Up to `count` bytes of what the start of a gzip file holds; fewer if it is damaged.
std::string gunzipHead(Bytes packedHead, std::size_t count);

}  // namespace etscope
