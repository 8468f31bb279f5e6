#include "model/exports/files/system_files.h"

#include <io.h>

#include "model/base/windows/handle.h"

namespace etscope {

bool isFileOfStream(const std::filesystem::path& path, std::FILE* stream) {
    const Handle file = namesStream(path) ? Handle() : openToInspect(path);
    BY_HANDLE_FILE_INFORMATION named{};
    BY_HANDLE_FILE_INFORMATION opened{};
    return file && GetFileInformationByHandle(file.get(), &named) &&
           GetFileInformationByHandle(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &opened) &&
           named.dwVolumeSerialNumber == opened.dwVolumeSerialNumber &&
           named.nFileIndexHigh == opened.nFileIndexHigh && named.nFileIndexLow == opened.nFileIndexLow;
}

bool namesStream(const std::filesystem::path& path) {
    // This is the full name of NUL, CON and every pipe. To open a pipe and ask would use up its connection.
    std::error_code invalid;
    return std::filesystem::absolute(path, invalid).native().starts_with(LR"(\\.\)");
}

bool mayReadAndWrite(const std::filesystem::path& path) {
    const Handle file(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr,
                                  OPEN_EXISTING, 0, nullptr));
    // A file that is merely in use, such as the open session, is for the rename to judge.
    return file || GetLastError() == ERROR_SHARING_VIOLATION;
}

std::error_code flushToDisk(const std::filesystem::path& path) {
    const Handle file(
        CreateFileW(path.c_str(), GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr));
    return file && FlushFileBuffers(file.get()) ? std::error_code() : lastError();
}

}  // namespace etscope
