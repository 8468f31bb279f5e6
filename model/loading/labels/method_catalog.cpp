#include "model/loading/labels/method_catalog.h"

#include <algorithm>

#include "model/loading/labels/operator_labeller.h"

namespace etscope {
namespace {

bool hasDynamicShapes(const ExportedMethod& method) {
    const auto varies = [](const auto& tensor) { return !isStatic(tensor.type.shape); };
    return method.program() != nullptr ? std::ranges::any_of(method.program()->tensors, varies)
                                       : std::ranges::any_of(method.graph().values, varies);
}

InstructionInfo delegateInstruction(OperatorLabeller& operators, const ExportedMethod& method,
                                    InstructionId id) {
    InstructionInfo info{.op = operators.delegateCall(id, method.backendOf(id))};
    if (const RecordedInstruction* recorded = method.recorded(id)) {
        info.nodes = std::ssize(recorded->handles);
    }
    if (const Instruction* instruction = method.instruction(id)) {
        info.blobBytes = std::ssize(instruction->blob);
    }
    return info;
}

void addGraphModules(CatalogBuilder& builder, MethodId method, const Graph& graph) {
    IdVector<ModuleFrameId, ModuleId> modules;
    for (const ModuleFrame& frame : graph.moduleFrames) {
        modules.add(builder.module(method, frame.path));
    }
    // Where stacks disagree on a module's class, the last one counts.
    for (const ModuleStack& stack : graph.moduleStacks) {
        for (const ModuleFrameId frame : stack) {
            builder.catalog().modules[modules[frame]].className = graph.moduleFrames[frame].className;
        }
    }
}

}  // namespace

MethodId addKnownMethod(CatalogBuilder& builder, const ExportedMethod& method) {
    const ProgramMethod* program = method.program();
    const MethodId id = builder.addMethod(
        {.name = method.name(),
         .instructionCount =
             program != nullptr ? std::optional(std::ssize(program->instructions)) : std::nullopt,
         .dynamic = hasDynamicShapes(method)});
    // A module whose nodes a pass deleted is still part of the model.
    if (method.record() != nullptr && method.record()->otherStage) {
        addGraphModules(builder, id, *method.record()->otherStage);
    }
    addGraphModules(builder, id, method.graph());

    const KernelLinks links = linkKernels(method, listedKernels(method));
    OperatorLabeller operators(builder, id, method, trueShapesOf(method, links));
    const auto list = [&](InstructionId instruction, bool isDelegate) {
        const InstructionInfo info =
            isDelegate ? delegateInstruction(operators, method, instruction)
                       : InstructionInfo{.op = operators.kernel(instruction, "", links.at(instruction))};
        auto& listed = builder.catalog().instructions;
        listed.emplace_hint(listed.end(), std::pair(id, instruction), info);
    };
    if (program == nullptr) {
        for (const auto& [instruction, recorded] : method.record()->instructions) {
            list(instruction, recorded.isDelegate);
        }
        return id;
    }
    for (const InstructionId instruction : program->instructions.ids()) {
        const InstructionKind kind = program->instructions[instruction].kind;
        if (kind == InstructionKind::Kernel || kind == InstructionKind::Delegate) {
            list(instruction, kind == InstructionKind::Delegate);
        }
    }
    return id;
}

}  // namespace etscope
