#include "parsers/recording/checksum.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include "parsers/input/storage/open_file.h"

namespace etscope {

std::string fileChecksum(const std::filesystem::path& path) {
    constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
    const OpenFile file = OpenFile::existing(path);
    std::uint64_t length = 0;
    std::uint32_t crc = 0;
    for (std::string piece; !(piece = file.read(kPieceBytes)).empty(); length += piece.size()) {
        crc = libdeflate_crc32(crc, piece.data(), piece.size());
    }
    return fmt::format("{}-{:08x}", length, crc);
}

}  // namespace etscope
