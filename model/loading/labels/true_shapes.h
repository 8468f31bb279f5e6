// A program marks a whole tensor as dynamic, so all of its extents read as bounds. The record's graph tells
// which of them really vary.
#pragma once

#include <map>

#include "model/loading/labels/kernel_links.h"
#include "model/loading/matching/matched_inputs.h"

namespace etscope {

/// Whether a program's tensor and a graph's value may be one and the same, by their sizes.
bool canBeTheSame(const Shape& bounded, const Shape& symbolic);

/// For the tensors of an operator inside a delegate, which a blob gives only at their largest. Makes exact
/// each bound that is fixed in every tensor of `nodes` that it can be.
std::vector<TensorType> withTrueShapes(std::vector<TensorType> tensors, const Graph& graph,
                                       std::span<const NodeId> nodes);

/// For each dynamic tensor of a program's method. Empty without a record.
using TrueShapes = std::map<ProgramTensorId, Shape>;
TrueShapes trueShapesOf(const ExportedMethod& method, const KernelLinks& links);

/// A copy of the matched program with those shapes. Absent when it would be no different.
std::optional<Program> programWithTrueShapes(const MatchedInputs& matched);

}  // namespace etscope
