// The round values at which an axis is labelled.
#pragma once

#include <vector>

#include "model/display/charts/viewport.h"

namespace etscope {

/// The smallest step of 1, 2 or 5 times a power of ten that is at least `minimum`, which is positive.
double roundStep(double minimum);

/// The multiples of roundStep(minimumStep) within a range.
std::vector<double> linearMarks(Viewport range, double minimumStep);
/// The same, but two less round ones where a single mark would give no scale.
std::vector<double> atLeastTwoMarks(Viewport range, double minimumStep);

/// At most `most` marks, which is at least 1, within a range of positive values.
std::vector<double> logMarks(Viewport range, int most);

}  // namespace etscope
