// Fixtures and scratch files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "model/base/bytes.h"

namespace etscope::test {

/// A path that is also a word of a command line. On Windows, std::filesystem::path gives only wide strings.
#ifdef _WIN32
struct TestPath : std::filesystem::path {
    explicit TestPath(path plain = {}) : path(std::move(plain)) {}

    operator std::string() const { return string(); }
    template <typename Name>
    TestPath operator/(const Name& name) const {
        return TestPath(path(*this) /= name);
    }
};
#else
using TestPath = std::filesystem::path;
#endif

/// A file or folder of the repository.
TestPath sourcePath(std::string_view relative);
/// A file or folder below tests/fixtures.
TestPath fixture(std::string_view relative);
/// The toy LLM that most tests use: `token_embedding`, `prefill` and `decode`. It is not the shipped sample.
TestPath sampleFolder();

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view content);

/// A new, empty folder that is removed with its content.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const TestPath& path() const { return path_; }
    TestPath operator/(std::string_view name) const { return path_ / name; }
    std::ptrdiff_t entryCount() const {
        return std::distance(std::filesystem::directory_iterator(path_), {});
    }

private:
    TestPath path_;
};

}  // namespace etscope::test
