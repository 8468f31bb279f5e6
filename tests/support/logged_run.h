#pragma once

#include <string>
#include <vector>

#include "tests/support/files.h"

namespace etscope::test {

template <typename Number>
std::string bytesOfNumbers(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// A dump and its buffer for one run, whose instructions each log one 2x2 tensor stored column by column.
void writeLoggedRun(const ScratchFolder& folder, const std::vector<float>& values);

}  // namespace etscope::test
