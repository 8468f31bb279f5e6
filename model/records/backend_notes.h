// What is known of backends by their id alone, so that it holds for the sessions of every release too.
#pragma once

#include <string_view>

namespace etscope {

/// An operator's note is this and the name of a processor, where a backend has several to choose from.
constexpr std::string_view kComputeUnitNote = "compute unit: ";

/// For a backend that timed no operator: a sentence on how to make it, or that nothing will.
std::string_view howToTimeOperators(std::string_view backendId);

}  // namespace etscope
