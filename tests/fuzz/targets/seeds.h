#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/packing.h"

namespace etscope::test {

/// The content of each fixture whose name has this ending, up to a size that keeps fuzzing quick.
std::vector<std::string> fixturesEndingIn(std::string_view ending, std::size_t largest);

/// The entries that a record's reader looks at: no weights, and no graph from before lowering.
NamedFiles leanRecordEntries(std::string_view record);

}  // namespace etscope::test
