#include "parsers/input/storage/watched_file.h"

#include <utility>

#include "model/base/windows/handle.h"

namespace etscope {

WatchedFile::Version WatchedFile::currentVersion() const {
    // MinGW's std::filesystem gives times in whole seconds.
    const Handle file = openToInspect(path_);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || !GetFileInformationByHandle(file.get(), &facts)) {
        return {};
    }
    const auto whole = [](std::uint64_t high, std::uint64_t low) { return high << 32U | low; };
    const std::filesystem::file_time_type::duration written(
        whole(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
    return {whole(facts.nFileIndexHigh, facts.nFileIndexLow), whole(facts.nFileSizeHigh, facts.nFileSizeLow),
            std::filesystem::file_time_type(written)};
}

SharedBytes WatchedFile::map(const OpenFile& file) {
    OpenFile guard = OpenFile::existing(path_);
    if (!guard.holdOffWriters()) {
        // Somebody is writing it, as a terminal does with its log.
        std::string content(size(), '\0');
        file.readAt(0, {reinterpret_cast<std::uint8_t*>(content.data()), content.size()});
        SharedBytes copy = SharedBytes::of(std::move(content));
        return {copy.bytes, std::move(copy.owner), shared_from_this()};
    }
    SharedBytes mapped = guard.map(size());
    return {mapped.bytes, std::make_shared<std::pair<OpenFile, SharedBytes>>(std::move(guard), mapped),
            shared_from_this()};
}

/// map() has done it, for the whole file.
void freeze(Bytes /*bytes*/) {}

}  // namespace etscope
