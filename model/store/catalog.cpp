#include "model/store/catalog.h"

#include <algorithm>

namespace etscope {

bool Catalog::has(FileKind kind) const {
    return std::ranges::any_of(files, [&](const FileInfo& file) { return file.kind == kind && file.used; });
}

std::optional<MethodId> Catalog::knownMethod(std::string_view name) const {
    const auto found = std::ranges::find_if(methods, [&](const MethodInfo& method) {
        return method.kind == MethodKind::Known && method.name == name;
    });
    return found == methods.end() ? std::nullopt : std::optional(MethodId(found - methods.begin()));
}

}  // namespace etscope
