#include "model/loading/labels/true_shapes.h"

#include <algorithm>
#include <set>

namespace etscope {
namespace {

using SymbolicShapes = std::set<Shape>;

SymbolicShapes shapesAround(const Graph& graph, std::span<const NodeId> nodes) {
    SymbolicShapes shapes;
    for (const NodeId node : nodes) {
        for (const auto* values : {&graph.nodes[node].inputs, &graph.nodes[node].outputs}) {
            for (const GraphValueId value : *values) {
                shapes.insert(graph.values[value].type.shape);
            }
        }
    }
    return shapes;
}

void tightenAmong(Shape& shape, const SymbolicShapes& candidates) {
    std::vector<bool> varies;
    for (const Shape& symbolic : candidates) {
        if (canBeTheSame(shape, symbolic)) {
            varies.resize(shape.size());
            for (std::size_t i = 0; i < shape.size(); ++i) {
                varies[i] = varies[i] || symbolic[i].kind != Extent::Kind::Exact;
            }
        }
    }
    for (std::size_t i = 0; i < varies.size(); ++i) {
        if (!varies[i] && shape[i].kind == Extent::Kind::AtMost) {
            shape[i].kind = Extent::Kind::Exact;
        }
    }
}

bool hasDynamicTensors(const ExportedMethod& method) {
    return method.program() != nullptr && method.record() != nullptr &&
           std::ranges::any_of(method.program()->tensors,
                               [](const ProgramTensor& tensor) { return !isStatic(tensor.type.shape); });
}

}  // namespace

bool canBeTheSame(const Shape& bounded, const Shape& symbolic) {
    return std::ranges::equal(bounded, symbolic, [](Extent bound, Extent extent) {
        return extent.kind == Extent::Kind::Unknown || extent.size == bound.size;
    });
}

std::vector<TensorType> withTrueShapes(std::vector<TensorType> tensors, const Graph& graph,
                                       std::span<const NodeId> nodes) {
    for (TensorType& tensor : tensors) {
        if (!isStatic(tensor.shape)) {
            tightenAmong(tensor.shape, shapesAround(graph, nodes));
        }
    }
    return tensors;
}

TrueShapes trueShapesOf(const ExportedMethod& method, const KernelLinks& links) {
    if (!hasDynamicTensors(method)) {
        return {};
    }
    const ProgramMethod& program = *method.program();
    SymbolicShapes everywhere;
    for (const GraphValue& value : method.graph().values) {
        if (!isStatic(value.type.shape)) {
            everywhere.insert(value.type.shape);
        }
    }
    TrueShapes shapes;
    for (const ProgramTensorId id : program.tensors.ids()) {
        if (!isStatic(program.tensors[id].type.shape)) {
            tightenAmong(shapes[id] = program.tensors[id].type.shape, everywhere);
        }
    }
    // Where a bound equals a fixed size, only the nodes that use a tensor tell the two apart.
    for (const InstructionId id : program.instructions.ids()) {
        const auto link = links.find(id);
        SymbolicShapes nearby =
            shapesAround(method.graph(),
                         link != links.end() ? link->second.nodes : method.nodesWith(method.handlesOf(id)));
        std::erase_if(nearby, isStatic);
        for (const auto* tensors : {&program.instructions[id].inputs, &program.instructions[id].outputs}) {
            for (const ProgramTensorId tensor : *tensors) {
                if (const auto shape = shapes.find(tensor); shape != shapes.end()) {
                    tightenAmong(shape->second, nearby);
                }
            }
        }
    }
    return shapes;
}

std::optional<Program> programWithTrueShapes(const MatchedInputs& matched) {
    std::optional<Program> program;
    for (const ExportedMethod& method : matched.matcher->methods()) {
        if (!hasDynamicTensors(method)) {
            continue;
        }
        if (!program) {
            program = *matched.program;
        }
        ProgramMethod& copy = program->methods[method.program() - matched.program->methods.data()];
        for (auto& [id, shape] : trueShapesOf(method, linkKernels(method, listedKernels(method)))) {
            copy.tensors[id].type.shape = std::move(shape);
        }
    }
    return program;
}

}  // namespace etscope
