// What a file's name claims. Names have no folder here.
#pragma once

#include <string_view>

namespace etscope {

/// Whether it is one that tools give to dumps, programs and records, so that the user expects it to open.
bool namedLikeOurs(std::string_view name);

bool namedLikeDebugBuffer(std::string_view name);

/// The name without a final `.gz`.
std::string_view withoutGzipSuffix(std::string_view name);

/// `run2` comes before `run10`, and letter case only breaks ties.
bool naturallyBefore(std::string_view a, std::string_view b);

}  // namespace etscope
