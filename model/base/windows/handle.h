// Windows' API, with handles that close themselves. Only files in a folder named `windows` include it.
#pragma once

#include <filesystem>
#include <memory>
#include <system_error>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace etscope {

/// As on other systems, having a file open then hinders nobody.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

/// Empty after a failure, whichever of its two marks for that the call uses.
class Handle : public std::unique_ptr<void, HandleCloser> {
public:
    explicit Handle(HANDLE handle = nullptr)
        : unique_ptr(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
};

inline std::error_code lastError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

[[noreturn]] inline void throwLastError() {
    throw std::system_error(lastError());
}

/// For questions about a file or a device, and not for its content.
inline Handle openToInspect(const std::filesystem::path& path) {
    return Handle(CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr));
}

}  // namespace etscope
