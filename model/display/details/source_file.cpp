#include "model/display/details/source_file.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "model/base/text/format.h"

namespace etscope {
namespace {

namespace fs = std::filesystem;

std::optional<SourceFile> readSource(const fs::path& path, const StackFrame& frame) {
    constexpr std::uintmax_t kLargestSource = 2 << 20;
    // The size of anything but a regular file is an error, which reads as too large.
    std::error_code error;
    std::ifstream in;
    if (fs::file_size(path, error) <= kLargestSource) {
        in.open(path, std::ios::binary);
    }
    SourceFile source{path};
    for (std::string line; std::getline(in, line);) {
        source.lines.push_back(line.substr(0, line.find_last_not_of('\r') + 1));
    }
    if (source.lines.empty()) {
        return std::nullopt;
    }
    const std::string firstLineOfCode = frame.code.substr(0, frame.code.find('\n'));
    source.changed = frame.line < 1 || frame.line > std::ssize(source.lines) ||
                     source.lines[frame.line - 1].find(firstLineOfCode) == std::string::npos;
    return source;
}

/// The longest end of the path first.
void addPlacesIn(std::span<const fs::path> folders, std::string file, std::vector<fs::path>& places) {
    std::ranges::replace(file, '\\', '/');
    file.insert(0, "/");
    for (std::size_t slash = 0; slash != std::string::npos; slash = file.find('/', slash + 1)) {
        for (const fs::path& folder : folders) {
            places.push_back(folder / fs::path(file.substr(slash)).relative_path());
        }
    }
}

}  // namespace

std::optional<SourceFile> findSource(const StackFrame& frame, std::span<const fs::path> named,
                                     std::span<const fs::path> guessed) {
    std::vector<fs::path> places{frame.file};
    addPlacesIn(named, frame.file, places);
    const std::size_t trusted = places.size();
    // Without the line's text, nothing could confirm a guess.
    if (!frame.code.empty()) {
        addPlacesIn(guessed, frame.file, places);
    }
    std::optional<SourceFile> fallback;
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::optional<SourceFile> source = readSource(places[i], frame);
        if (source && !source->changed) {
            return source;
        }
        if (!fallback && i < trusted) {
            fallback = std::move(source);
        }
    }
    return fallback;
}

std::string sourceFileName(const StackFrame& frame) {
    return std::string(withoutFolders(frame.file));
}

}  // namespace etscope
