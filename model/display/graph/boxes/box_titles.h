// The names of boxes.
#pragma once

#include <string>

#include "model/display/graph/boxes/box_tree.h"

namespace etscope {

/// `batch_norm` for `aten._native_batch_norm_legit_no_training.default`.
std::string_view vertexTitle(const FlowVertex& vertex);

/// What its module adds to that of the box around it: `attention`, or `layer.* × 12`. Empty for a vertex
/// that has no module to itself.
std::string groupTitle(const MethodFlow& method, const BoxTree& tree, BoxId id);

/// How many layers it stands for.
int turnsOf(const MethodFlow& method, const BoxPlan& box);

}  // namespace etscope
