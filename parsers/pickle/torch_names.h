// The only names that a pickle may use, and the data that each stands for. All throw FormatError.
#pragma once

#include <string_view>

#include "parsers/pickle/pickle.h"

namespace etscope::pickle {

Object knownName(std::string_view module, std::string_view name);

/// What Python would get by calling `name` with `arguments`. `mayNest` allows a storage that is itself
/// pickled.
Object describedObject(Heap& heap, ObjectId name, ObjectId arguments, bool mayNest);

/// The storage that `("storage", type, key, …)` names.
Object persistentStorage(const Heap& heap, ObjectId description, const StorageSource& storages);

}  // namespace etscope::pickle
