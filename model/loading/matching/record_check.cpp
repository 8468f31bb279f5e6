#include "model/loading/matching/record_check.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/loading/matching/exported_method.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// What stays of a shape when a pass changes the layout or adds a dimension of 1.
std::vector<std::int64_t> sizesInAnyLayout(const Shape& shape) {
    std::vector<std::int64_t> sizes;
    for (const Extent extent : shape) {
        if (extent.size != 1) {
            sizes.push_back(extent.size);
        }
    }
    std::ranges::sort(sizes);
    return sizes;
}

/// A static result of the instruction that none of the nodes can have produced.
const Shape* foreignOutput(const ExportedMethod& method, const Instruction& instruction,
                           std::span<const NodeId> nodes) {
    const Graph& graph = method.graph();
    std::set<std::vector<std::int64_t>> produced;
    for (const NodeId node : nodes) {
        for (const GraphValueId output : graph.nodes[node].outputs) {
            if (!isStatic(graph.values[output].type.shape)) {
                return nullptr;
            }
            produced.insert(sizesInAnyLayout(graph.values[output].type.shape));
        }
    }
    for (const ProgramTensorId output : instruction.outputs) {
        const Shape& shape = method.program()->tensors[output].type.shape;
        if (!produced.empty() && isStatic(shape) && !produced.contains(sizesInAnyLayout(shape))) {
            return &shape;
        }
        // A kernel's further results, such as a norm's statistics, may be empty or unused.
        if (instruction.kind == InstructionKind::Kernel) {
            break;
        }
    }
    return nullptr;
}

std::string instructionContradiction(const ExportedMethod& method, InstructionId id,
                                     const BackendSet& backends) {
    const RecordedInstruction& recorded = *method.recorded(id);
    const Instruction* instruction = method.instruction(id);
    const InstructionKind kind = recorded.isDelegate ? InstructionKind::Delegate : InstructionKind::Kernel;
    if (instruction == nullptr || instruction->kind != kind) {
        return fmt::format("the program has no {}", recorded.isDelegate ? "delegate call" : "kernel");
    }
    if (!recorded.backend.empty() && recorded.backend != instruction->backend) {
        return fmt::format("the program uses the backend {}, but the ETRecord has {}", instruction->backend,
                           recorded.backend);
    }
    const Partition partition = method.partition(id);
    std::vector<NodeId> nodes = partition.nodes;
    if (!recorded.isDelegate && !nodes.empty()) {
        nodes = nodesRunBy(instruction->op, method.graph(), partition.nodes);
        if (nodes.empty() && !mayComeFromLowering(instruction->op)) {
            return fmt::format("the program runs {}, but the ETRecord has {}", instruction->op,
                               method.graph().nodes[partition.nodes[0]].op);
        }
        // A copy that lowering added may share its handle with a node of the same operator.
        if (mayComeFromLowering(instruction->op)) {
            return {};
        }
    }
    if (const Shape* shape = foreignOutput(method, *instruction, nodes)) {
        return fmt::format("the program's result has the shape {}, but the ETRecord's does not",
                           formatShape(*shape));
    }
    return recorded.isDelegate ? backends.serving(instruction->backend).contradiction(partition) : "";
}

std::string methodContradiction(const ExportedMethod& method, const BackendSet& backends) {
    for (const auto& [id, recorded] : method.record()->instructions) {
        if (const std::string why = instructionContradiction(method, id, backends); !why.empty()) {
            return fmt::format("at instruction {} of {}, {}", id.value(), method.name(), why);
        }
    }
    const auto& instructions = method.program()->instructions;
    const auto inProgram = std::ranges::count(instructions, InstructionKind::Delegate, &Instruction::kind);
    const auto inRecord = std::ranges::count_if(method.record()->instructions,
                                                [](const auto& entry) { return entry.second.isDelegate; });
    // The bodies of cond, map and scan are in no map.
    if (inProgram != inRecord &&
        std::ranges::count(instructions, InstructionKind::Jump, &Instruction::kind) == 0) {
        return fmt::format("{} has {} delegate calls in the program and {} in the ETRecord", method.name(),
                           inProgram, inRecord);
    }
    return {};
}

}  // namespace

std::string recordContradiction(const ExportRecord& record, const Program& program,
                                const BackendSet& backends) {
    for (const RecordedMethod& method : record.methods) {
        if (std::ranges::find(program.methods, method.name, &ProgramMethod::name) == program.methods.end()) {
            return fmt::format("the program has no method {}", method.name);
        }
    }
    for (const ExportedMethod& method : exportedMethods(&program, &record)) {
        if (method.record() == nullptr && !method.program()->instructions.empty()) {
            return fmt::format("the ETRecord has no method {}", method.name());
        }
        if (std::string why = method.record() != nullptr ? methodContradiction(method, backends) : "";
            !why.empty()) {
            return why;
        }
    }
    return {};
}

}  // namespace etscope
