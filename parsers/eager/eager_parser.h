// The zip that the Python package writes for a check of accuracy. docs/python.md gives its layout.
#pragma once

#include <vector>

#include "model/base/bytes.h"
#include "model/base/progress.h"
#include "model/records/eager_results.h"

namespace etscope {

/// The result does not point into `zip`. Throws FormatError, also when it was not made with `program`.
std::vector<EagerMethod> parseEagerResults(Bytes zip, Bytes program, const Progress& progress);

}  // namespace etscope
