#include "model/exports/files/private_folders.h"

#include <filesystem>

#include "model/base/text/escape.h"

namespace etscope {

Diagnostic withoutFolders(Diagnostic diagnostic, const Catalog& catalog) {
    const auto hideFolder = [&cause = diagnostic.cause](const std::string& file) {
        const std::string path = printable(file);
        const std::string name = std::filesystem::path(path).filename().string();
        for (std::size_t at = 0; name != path && (at = cause.find(path, at)) != cause.npos;
             at += name.size()) {
            cause.replace(at, path.size(), name);
        }
    };
    // A file that was skipped is none of the catalog's.
    hideFolder(diagnostic.file);
    for (const FileInfo& file : catalog.files) {
        hideFolder(file.path);
    }
    diagnostic.file = std::filesystem::path(diagnostic.file).filename().string();
    return diagnostic;
}

}  // namespace etscope
