#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/records/backend.h"
#include "model/records/export_record.h"
#include "model/records/program.h"

namespace etscope {

/// A method as the program, the record, both or neither describe it.
class ExportedMethod {
public:
    ExportedMethod() = default;
    ExportedMethod(const ProgramMethod* program, const RecordedMethod* record);

    const std::string& name() const { return name_; }
    /// Each of these is null where the files do not have it.
    const ProgramMethod* program() const { return program_; }
    const RecordedMethod* record() const { return record_; }
    const Instruction* instruction(InstructionId id) const;
    const RecordedInstruction* recorded(InstructionId id) const;

    /// Empty without a record.
    const Graph& graph() const { return record_ != nullptr ? record_->graph : noGraph_; }
    std::span<const DebugHandle> handlesOf(InstructionId id) const;
    /// The join on (method, debug handle), in graph order.
    std::vector<NodeId> nodesWith(std::span<const DebugHandle> handles) const;

    std::string_view backendOf(InstructionId id) const;
    Partition partition(InstructionId id) const;

private:
    std::string name_;
    const ProgramMethod* program_ = nullptr;
    const RecordedMethod* record_ = nullptr;
    Graph noGraph_;
    /// Sorted.
    std::vector<std::pair<DebugHandle, NodeId>> nodesByHandle_;
};

/// The program's methods that are not constant, each with its part of the record; without a program, the
/// record's. Either may be null.
std::vector<ExportedMethod> exportedMethods(const Program* program, const ExportRecord* record);

}  // namespace etscope
