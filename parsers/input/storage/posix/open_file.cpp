#include "parsers/input/storage/open_file.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace etscope {
namespace {

[[noreturn]] void throwErrno() {
    throw std::system_error(errno, std::generic_category());
}

/// Repeats a read or write that a signal interrupted.
template <typename Call>
std::size_t transfer(Call call) {
    for (;;) {
        if (const ssize_t count = call(); count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR) {
            throwErrno();
        }
    }
}

}  // namespace

OpenFile::OpenFile(int descriptor) : descriptor_(descriptor) {
    if (descriptor < 0) {
        throwErrno();
    }
}

OpenFile::OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

OpenFile OpenFile::existing(const std::filesystem::path& path) {
    return OpenFile(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

OpenFile OpenFile::temporary() {
    std::string name = std::filesystem::temp_directory_path() / "etscope-XXXXXX";
    OpenFile file(::mkstemp(name.data()));
    ::unlink(name.c_str());
    return file;
}

std::string OpenFile::read(std::size_t count) const {
    std::string content(count, '\0');
    std::size_t filled = 0;
    while (filled < count) {
        const std::size_t more =
            transfer([&] { return ::read(descriptor_, &content[filled], count - filled); });
        if (more == 0) {
            break;
        }
        filled += more;
    }
    content.resize(filled);
    return content;
}

void OpenFile::append(Bytes bytes) const {
    while (!bytes.empty()) {
        bytes = bytes.subspan(transfer([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
    }
}

void OpenFile::readAt(std::uint64_t offset, std::span<std::uint8_t> target) const {
    for (std::size_t more = 1; more != 0 && !target.empty(); offset += more, target = target.subspan(more)) {
        more = transfer(
            [&] { return ::pread(descriptor_, target.data(), target.size(), static_cast<off_t>(offset)); });
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what is behind the descriptor.
bool OpenFile::holdOffWriters() {
#ifdef F_SETLEASE
    // A waiting writer is announced by a signal. The usual one ends the process, while this one is ignored.
    return ::fcntl(descriptor_, F_SETSIG, SIGURG) == 0 && ::fcntl(descriptor_, F_SETLEASE, F_RDLCK) == 0;
#else
    return false;
#endif
}

SharedBytes OpenFile::map(std::size_t size) const {
    if (size == 0) {
        return {};
    }
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (address == MAP_FAILED) {
        throwErrno();
    }
    return {{static_cast<const std::uint8_t*>(address), size},
            std::shared_ptr<void>(address, [size](void* mapping) { ::munmap(mapping, size); })};
}

}  // namespace etscope
