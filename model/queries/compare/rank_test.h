// Whether two sets of samples differ, with no assumption about their distribution.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace etscope {

/// The two-sided p-value of the Mann-Whitney U test, by the normal approximation with corrections for ties
/// and continuity. 1 when a side is empty or all samples are equal.
double rankTest(std::span<const double> a, std::span<const double> b);

/// What rankTest() gives for distinct samples when all of one side lie below all of the other.
double smallestPValue(std::size_t a, std::size_t b);

/// Holm's adjustment: the chance that any unchanged row comes out below a level is at most that level.
std::vector<double> holmAdjusted(std::span<const double> pValues);

}  // namespace etscope
