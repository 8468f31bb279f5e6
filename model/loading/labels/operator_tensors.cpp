#include "model/loading/labels/operator_tensors.h"

#include <algorithm>

namespace etscope {
namespace {

OperatorTensors tensorsOfNode(const Graph& graph, NodeId id) {
    OperatorTensors tensors;
    for (const GraphValueId input : graph.nodes[id].inputs) {
        tensors.inputs.push_back(graph.values[input].type);
    }
    for (const GraphValueId output : graph.nodes[id].outputs) {
        tensors.outputs.push_back(graph.values[output].type);
    }
    return tensors;
}

}  // namespace

OperatorTensors tensorsOfNodes(const Graph& graph, std::span<const NodeId> nodes) {
    if (nodes.empty()) {
        return {};
    }
    OperatorTensors tensors = tensorsOfNode(graph, nodes.front());
    const auto agrees = [&](NodeId node) { return tensorsOfNode(graph, node) == tensors; };
    if (!std::ranges::all_of(nodes.subspan(1), agrees)) {
        return {};
    }
    return tensors;
}

OperatorTensors tensorsOfInstruction(const ProgramMethod& method, const Instruction& instruction,
                                     const TrueShapes& shapes) {
    const auto typesOf = [&](const std::vector<ProgramTensorId>& ids) {
        std::vector<TensorType> types;
        for (const ProgramTensorId id : ids) {
            TensorType& type = types.emplace_back(method.tensors[id].type);
            if (const auto shape = shapes.find(id); shape != shapes.end()) {
                type.shape = shape->second;
            }
        }
        return types;
    };
    return {typesOf(instruction.inputs), typesOf(instruction.outputs)};
}

}  // namespace etscope
