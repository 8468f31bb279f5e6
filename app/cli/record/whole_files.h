// These throw Error, naming the file.
#pragma once

#include <filesystem>
#include <string>

namespace etscope {

/// At most `limit` bytes.
std::string readFileStart(const std::filesystem::path& path, std::size_t limit);
std::string readFileContent(const std::filesystem::path& path);
void writeFileContent(const std::filesystem::path& path, std::string_view content);

}  // namespace etscope
