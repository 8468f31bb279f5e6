#pragma once

#include <string>
#include <string_view>

#include "model/base/bytes.h"

namespace etscope {

/// An option that a delegate was built with. Both parts point into the program's bytes.
struct CompileSpec {
    std::string_view key;
    /// Only its backend knows how it is encoded.
    Bytes value;
};

/// `key=value` when the value is text. Otherwise a few bytes in hexadecimal, or just how many there are.
std::string formatCompileSpec(const CompileSpec& spec);

}  // namespace etscope
