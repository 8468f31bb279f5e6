// The files of a folder or a zip, in the order in which they are read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "parsers/zip/zip_archive.h"

namespace etscope {

/// Regular files and links, in natural order. Throws std::system_error, or FormatError past the limit.
std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder);

struct ZipMember {
    const ZipEntry* entry = nullptr;
    /// Without its folders.
    std::string name;
};

/// The files at the top of a zip, then those of its single folder, and so on while there is just one.
std::vector<std::vector<ZipMember>> listZipLevels(const ZipArchive& archive);

}  // namespace etscope
