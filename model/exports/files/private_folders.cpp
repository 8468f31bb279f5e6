#include "model/exports/files/private_folders.h"

#include <filesystem>

namespace etscope {

std::string withoutFolders(const Diagnostic& diagnostic, const Catalog& catalog) {
    std::string message = diagnostic.message;
    // A file that was skipped may lie in a folder that gave no other.
    if (constexpr std::string_view kSkipped = "skipped "; message.starts_with(kSkipped)) {
        if (const std::size_t slash = message.rfind('/', message.find(": ")); slash != message.npos) {
            message.erase(kSkipped.size(), slash + 1 - kSkipped.size());
        }
    }
    for (const FileInfo& file : catalog.files) {
        const std::string name = std::filesystem::path(file.path).filename().string();
        for (std::size_t at = 0; name != file.path && (at = message.find(file.path, at)) != message.npos;
             at += name.size()) {
            message.replace(at, file.path.size(), name);
        }
    }
    return message;
}

}  // namespace etscope
