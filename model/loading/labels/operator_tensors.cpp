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

bool canBeTheSame(const Shape& bounded, const Shape& symbolic) {
    return std::ranges::equal(bounded, symbolic, [](Extent bound, Extent extent) {
        return extent.kind == Extent::Kind::Unknown || extent.size == bound.size;
    });
}

/// Makes exact each bound that is static in every dynamic tensor of the nodes that `shape` can be.
void tightenBounds(Shape& shape, const Graph& graph, std::span<const NodeId> nodes) {
    std::vector<bool> varies;
    for (const NodeId node : nodes) {
        for (const auto* values : {&graph.nodes[node].inputs, &graph.nodes[node].outputs}) {
            for (const GraphValueId value : *values) {
                const Shape& symbolic = graph.values[value].type.shape;
                if (isStatic(symbolic) || !canBeTheSame(shape, symbolic)) {
                    continue;
                }
                varies.resize(shape.size());
                for (std::size_t i = 0; i < shape.size(); ++i) {
                    varies[i] = varies[i] || symbolic[i].kind != Extent::Kind::Exact;
                }
            }
        }
    }
    for (std::size_t i = 0; i < varies.size(); ++i) {
        if (!varies[i] && shape[i].kind == Extent::Kind::AtMost) {
            shape[i].kind = Extent::Kind::Exact;
        }
    }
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

OperatorTensors tensorsOfInstruction(const ExportedMethod& method, const Instruction& instruction,
                                     std::span<const NodeId> nodes) {
    const auto typesOf = [&](const std::vector<ProgramTensorId>& ids) {
        std::vector<TensorType> types;
        for (const ProgramTensorId id : ids) {
            Shape& shape = types.emplace_back(method.program()->tensors[id].type).shape;
            if (!isStatic(shape)) {
                tightenBounds(shape, method.graph(), nodes);
            }
        }
        return types;
    };
    return {typesOf(instruction.inputs), typesOf(instruction.outputs)};
}

std::string tensorLines(std::span<const TensorType> tensors) {
    std::string lines;
    for (const TensorType& tensor : tensors) {
        lines += lines.empty() ? "" : "\n";
        lines += formatTensor(tensor);
    }
    return lines;
}

}  // namespace etscope
