#pragma once

#include <filesystem>
#include <string>

namespace etscope {

/// The file's length and CRC-32, as a description lists them. Throws std::system_error.
std::string fileChecksum(const std::filesystem::path& path);

}  // namespace etscope
