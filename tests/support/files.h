// Fixtures and scratch files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "model/base/bytes.h"

namespace etscope::test {

/// A file or folder of the repository.
std::filesystem::path sourcePath(std::string_view relative);
/// A file or folder below tests/fixtures.
std::filesystem::path fixture(std::string_view relative);
/// The toy LLM that most tests use: `token_embedding`, `prefill` and `decode`. It is not the shipped sample.
std::filesystem::path sampleFolder();

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view content);

/// A new, empty folder that is removed with its content.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace etscope::test
