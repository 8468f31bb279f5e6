#include "parsers/input/mapped_file.h"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace etscope {

MappedFile::MappedFile(const std::filesystem::path& path) : size_(std::filesystem::file_size(path)) {
    if (size_ == 0) {
        return;
    }
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    address_ = ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int cause = errno;
    ::close(descriptor);
    if (address_ == MAP_FAILED) {
        throw std::system_error(cause, std::generic_category());
    }
}

MappedFile::~MappedFile() {
    if (address_) {
        ::munmap(address_, size_);
    }
}

}  // namespace etscope
