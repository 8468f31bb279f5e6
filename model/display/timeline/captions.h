// The words on the timeline: its ruler, and what its tooltips say. All plain text.
#pragma once

#include <string>
#include <vector>

#include "model/base/time_scale.h"
#include "model/display/timeline/scene.h"

namespace etscope {

struct RulerMark {
    double position = 0;
    std::string label;
};

struct Ruler {
    /// Far from the start, marks count from the first one, whose exact time this is. Else empty.
    std::string origin;
    std::vector<RulerMark> marks;
};

/// At most `most` + 1 marks, at round times.
Ruler rulerFor(Viewport view, int most, const TimeScale& scale);

/// One fact a line. Empty when nothing is hit.
std::string describeHit(const Scene& scene, const Hit& hit, const TimeScale& scale);

}  // namespace etscope
