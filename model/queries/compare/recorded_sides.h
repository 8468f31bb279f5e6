// How the two sides of a comparison were recorded.
#pragma once

#include <span>

#include "model/queries/compare/comparison.h"

namespace etscope {

/// A sentence for each side's device, or one for both, then one for each method's inputs. None when nothing
/// describes either side.
std::vector<std::string> describeRecordedSides(std::span<const MethodPair> pairs);

/// Warnings for what is known to differ between the sides besides the program.
std::vector<Diagnostic> recordingDifferences(std::span<const MethodPair> pairs);

}  // namespace etscope
