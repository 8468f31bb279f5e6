#pragma once

#include <span>

#include "model/loading/labels/true_shapes.h"

namespace etscope {

/// The tensors that all of the nodes have; none when they differ.
OperatorTensors tensorsOfNodes(const Graph& graph, std::span<const NodeId> nodes);

OperatorTensors tensorsOfInstruction(const ProgramMethod& method, const Instruction& instruction,
                                     const TrueShapes& shapes);

}  // namespace etscope
