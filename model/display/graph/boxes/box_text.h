// What a box says.
#pragma once

#include "model/display/graph/boxes/box_costs.h"

namespace etscope {

struct BoxContext {
    const Profile& profile;
    const MethodFlow& method;
    const DrawnFlow& drawn;
    const BoxTree& tree;
    const IdVector<BoxId, BoxCost>& costs;
    std::optional<CostMeasure> measure;
    const Progress& progress;
};

/// With all but their places in the picture, their subjects and their marks.
IdVector<BoxId, Box> captionedBoxes(const BoxContext& context);

}  // namespace etscope
