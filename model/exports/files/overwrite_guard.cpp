#include "model/exports/files/overwrite_guard.h"

#include <algorithm>

#include "model/base/error.h"

namespace etscope {

void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination) {
    std::error_code missing;
    const auto isDestination = [&](const std::string& input) {
        return std::filesystem::equivalent(input, destination, missing);
    };
    if (std::filesystem::exists(destination, missing) &&
        std::ranges::any_of(catalog.inputPaths, isDestination)) {
        throw Error(destination.string() + ": is one of the input files; write to another name");
    }
}

}  // namespace etscope
