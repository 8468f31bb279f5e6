#pragma once

#include <span>
#include <string_view>

#include "model/loading/labels/attribution.h"
#include "model/loading/labels/catalog_builder.h"
#include "model/loading/labels/operator_tensors.h"

namespace etscope {

/// Names the rows of one method with all that its files know: operator, module, shapes and source line.
class OperatorLabeller {
public:
    /// `shapes` matter only for listing a program's instructions, whose rows are used again after that.
    OperatorLabeller(CatalogBuilder& builder, MethodId id, const ExportedMethod& method,
                     TrueShapes shapes = {})
        : builder_(builder), id_(id), method_(method), shapes_(std::move(shapes)) {}

    /// `nameInDump` is empty for a kernel that logged no event of its own.
    OperatorId kernel(InstructionId instruction, std::string_view nameInDump, const KernelLink& link);
    OperatorId delegateCall(InstructionId instruction, std::string_view backend);
    OperatorId delegateOp(const EventKey& event, std::string_view backend, const InnerLabel& label);
    OperatorId overhead(bool instructionsAreTimed);
    std::optional<ModuleId> moduleOf(std::span<const DebugHandle> handles);

private:
    std::optional<OperatorId> rowFromProgram(InstructionId instruction) const;
    OperatorInfo charged(OperatorKind kind, std::span<const DebugHandle> handles, const Attributed& to);
    OperatorId finish(OperatorInfo op, OperatorTensors tensors, std::span<const StackFrame> frames);

    CatalogBuilder& builder_;
    MethodId id_;
    const ExportedMethod& method_;
    TrueShapes shapes_;
};

}  // namespace etscope
