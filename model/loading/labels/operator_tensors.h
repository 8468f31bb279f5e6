#pragma once

#include <span>
#include <vector>

#include "model/loading/matching/exported_method.h"

namespace etscope {

struct OperatorTensors {
    std::vector<TensorType> inputs;
    std::vector<TensorType> outputs;

    bool operator==(const OperatorTensors&) const = default;
};

/// The tensors that all of the nodes have; none when they differ.
OperatorTensors tensorsOfNodes(const Graph& graph, std::span<const NodeId> nodes);

/// An instruction's tensors. A program bounds every extent of a dynamic tensor, and the graph tells which
/// of them really vary.
OperatorTensors tensorsOfInstruction(const ExportedMethod& method, const Instruction& instruction,
                                     std::span<const NodeId> nodes);

/// One line per tensor: `1x3x64x64 float32`.
std::string tensorLines(std::span<const TensorType> tensors);

}  // namespace etscope
