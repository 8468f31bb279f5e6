#include "tests/support/files.h"

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace etscope::test {

TestPath sourcePath(std::string_view relative) {
    return TestPath(ETSCOPE_SOURCE_DIR) / relative;
}

TestPath fixture(std::string_view relative) {
    return sourcePath("tests/fixtures") / relative;
}

TestPath sampleFolder() {
    return fixture("toy");
}

std::string readFile(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream content;
    content << file.rdbuf();
    return std::move(content).str();
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << content << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

ScratchFolder::ScratchFolder() {
    std::random_device random;
    do {
        path_ =
            TestPath(std::filesystem::temp_directory_path()) / ("etscope-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace etscope::test
