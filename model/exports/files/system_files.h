// What writing a file safely has to ask the operating system, beyond std::filesystem.
#pragma once

#include <cstdio>
#include <filesystem>
#include <system_error>

namespace etscope {

/// Whether `stream`, such as stdout, goes to this file.
bool isFileOfStream(const std::filesystem::path& path, std::FILE* stream);

/// A device, a pipe, or a descriptor that the shell opened.
bool namesStream(const std::filesystem::path& path);

bool mayReadAndWrite(const std::filesystem::path& path);

/// Waits until the file's bytes are on the disk.
std::error_code flushToDisk(const std::filesystem::path& path);

}  // namespace etscope
