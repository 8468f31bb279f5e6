#include "model/exports/files/system_files.h"

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace etscope {

bool isFileOfStream(const std::filesystem::path& path, std::FILE* stream) {
    struct stat named {};
    struct stat opened {};
    return stat(path.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool namesStream(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_other(path, missing) ||
           std::filesystem::equivalent(path.parent_path(), "/dev/fd", missing);
}

bool mayReadAndWrite(const std::filesystem::path& path) {
    return access(path.c_str(), R_OK | W_OK) == 0;
}

std::error_code flushToDisk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    // EINVAL is the answer of a file system that has nothing to flush to.
    const bool failed = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL);
    const std::error_code error(failed ? errno : 0, std::generic_category());
    close(descriptor);
    return error;
}

}  // namespace etscope
