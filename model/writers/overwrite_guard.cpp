#include "model/writers/overwrite_guard.h"

#include "model/base/error.h"

namespace etscope {

void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination) {
    for (const FileInfo& file : catalog.files) {
        std::error_code missing;
        if (std::filesystem::equivalent(file.path, destination, missing)) {
            throw Error(destination.string() + ": is one of the input files; write to another name");
        }
    }
}

}  // namespace etscope
