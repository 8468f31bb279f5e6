// Several files as one fuzzer input. Unlike a zip it has no checksums or offsets for a mutation to break.
#pragma once

#include <string>
#include <string_view>

#include "tests/support/packing.h"

namespace etscope::test {

std::string joinSections(const NamedFiles& files);
/// Accepts any input. Names are cut down to letters, digits and `_/.`.
NamedFiles splitSections(std::string_view input);

}  // namespace etscope::test
