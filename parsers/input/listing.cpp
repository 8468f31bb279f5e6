#include "parsers/input/listing.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/base/file_name.h"
#include "parsers/input_limits.h"

namespace etscope {

std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        std::error_code unreadable;
        // A pipe would block. A broken link is kept, since it may stand for a file that is expected.
        if (entry.is_regular_file(unreadable) || !entry.exists(unreadable)) {
            names.push_back(entry.path().filename().string());
        }
        if (names.size() > limits::kFolderEntries) {
            throw FormatError(fmt::format("the folder is over the limit of {} files; name the files to open",
                                          limits::kFolderEntries));
        }
    }
    std::sort(names.begin(), names.end(), naturallyBefore);
    std::vector<std::filesystem::path> files;
    files.reserve(names.size());
    for (const std::string& name : names) {
        files.push_back(folder / name);
    }
    return files;
}

std::vector<std::vector<ZipMember>> listZipLevels(const ZipArchive& archive) {
    std::vector<ZipMember> deeper;
    for (const ZipEntry& entry : archive.entries()) {
        deeper.push_back({&entry, entry.name});
    }
    std::vector<std::vector<ZipMember>> levels;
    std::set<std::string> folders;
    do {
        std::vector<ZipMember>& files = levels.emplace_back();
        folders.clear();
        for (ZipMember& member : std::exchange(deeper, {})) {
            // Windows PowerShell separates folders with backslashes.
            const std::size_t slash = member.name.find_first_of("/\\");
            const std::string first = member.name.substr(0, slash);
            if (slash == std::string::npos && !first.empty()) {
                files.push_back(std::move(member));
            } else if (slash != std::string::npos && first != "__MACOSX") {
                folders.insert(first);
                deeper.push_back({member.entry, member.name.substr(slash + 1)});
            }
        }
        std::sort(files.begin(), files.end(),
                  [](const ZipMember& a, const ZipMember& b) { return naturallyBefore(a.name, b.name); });
    } while (folders.size() == 1 && levels.size() < limits::kZipFolderDepth);
    return levels;
}

}  // namespace etscope
