#include "app/cli/record/whole_files.h"

#include <fstream>

#include "parsers/input/input_file.h"
#include "parsers/input/storage/open_file.h"

namespace etscope {

std::string readFileStart(const std::filesystem::path& path, std::size_t limit) try {
    return OpenFile::existing(path).read(std::min<std::uintmax_t>(limit, std::filesystem::file_size(path)));
} catch (...) {
    throw Origin{.path = path.string()}.error(describeReadFailure());
}

std::string readFileContent(const std::filesystem::path& path) {
    return readFileStart(path, std::string::npos);
}

void writeFileContent(const std::filesystem::path& path, std::string_view content) {
    if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) {
        throw Origin{.path = path.string()}.error(
            "it cannot be written; free some disk space, or record elsewhere");
    }
}

}  // namespace etscope
