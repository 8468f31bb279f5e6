#pragma once

#include <string>

#include "model/store/catalog.h"

namespace etscope {

/// A diagnostic's message for a file that goes to other people: it names files, but not where they were.
Diagnostic withoutFolders(Diagnostic diagnostic, const Catalog& catalog);

}  // namespace etscope
