#include "parsers/input/storage/open_file.h"

#include <algorithm>
#include <random>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include "model/base/windows/handle.h"

namespace etscope {
namespace {

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

int descriptorOf(HANDLE file) {
    if (file == INVALID_HANDLE_VALUE) {
        throwLastError();
    }
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_NOINHERIT);
}

/// A call takes a length of 32 bits.
DWORD oneCallOf(std::size_t count) {
    return static_cast<DWORD>(std::min(count, std::size_t{1} << 30));
}

/// From `position`, or else from where the last read ended. Gives 0 at the end.
std::size_t readSome(int descriptor, void* target, std::size_t count, OVERLAPPED* position) {
    DWORD done = 0;
    if (!ReadFile(handleOf(descriptor), target, oneCallOf(count), &done, position) &&
        GetLastError() != ERROR_HANDLE_EOF && GetLastError() != ERROR_BROKEN_PIPE) {
        throwLastError();
    }
    return done;
}

}  // namespace

OpenFile::OpenFile(int descriptor) : descriptor_(descriptor) {
    if (descriptor < 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

OpenFile::OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) {
        _close(descriptor_);
    }
}

OpenFile OpenFile::existing(const std::filesystem::path& path) {
    return OpenFile(
        descriptorOf(CreateFileW(path.c_str(), GENERIC_READ, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr)));
}

OpenFile OpenFile::temporary() {
    std::random_device random;
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("etscope-{:08x}{:08x}", random(), random());
    return OpenFile(
        descriptorOf(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                 FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr)));
}

std::string OpenFile::read(std::size_t count) const {
    std::string content(count, '\0');
    std::size_t filled = 0;
    for (std::size_t more = 1; more != 0 && filled < count; filled += more) {
        more = readSome(descriptor_, &content[filled], count - filled, nullptr);
    }
    content.resize(filled);
    return content;
}

void OpenFile::append(Bytes bytes) const {
    for (DWORD done = 0; !bytes.empty(); bytes = bytes.subspan(done)) {
        if (!WriteFile(handleOf(descriptor_), bytes.data(), oneCallOf(bytes.size()), &done, nullptr)) {
            throwLastError();
        }
    }
}

void OpenFile::readAt(std::uint64_t offset, std::span<std::uint8_t> target) const {
    for (std::size_t more = 1; more != 0 && !target.empty(); offset += more, target = target.subspan(more)) {
        OVERLAPPED position{};
        position.Offset = static_cast<DWORD>(offset);
        position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
        more = readSome(descriptor_, target.data(), target.size(), &position);
    }
}

bool OpenFile::holdOffWriters() {
    HANDLE guarded = ReOpenFile(handleOf(descriptor_), GENERIC_READ, kShareAll & ~FILE_SHARE_WRITE, 0);
    if (guarded == INVALID_HANDLE_VALUE) {
        return false;
    }
    OpenFile replacement(descriptorOf(guarded));
    std::swap(descriptor_, replacement.descriptor_);
    return true;
}

SharedBytes OpenFile::map(std::size_t size) const {
    if (size == 0) {
        return {};
    }
    const Handle section(CreateFileMappingW(handleOf(descriptor_), nullptr, PAGE_READONLY, 0, 0, nullptr));
    void* address = section ? MapViewOfFile(section.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
    if (address == nullptr) {
        throwLastError();
    }
    return {{static_cast<const std::uint8_t*>(address), size},
            std::shared_ptr<void>(address, UnmapViewOfFile)};
}

}  // namespace etscope
