#pragma once

#include <map>
#include <set>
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
    /// The nodes that `kernel` may run although its instruction has no handle: they are of its operator, and
    /// the record's map does not account for them.
    std::span<const NodeId> unmappedNodesFor(std::string_view kernel) const;
    /// Whether a delegate call lists the handle.
    bool isDelegated(DebugHandle handle) const { return delegated_.contains(handle); }
    /// A call's handles, but for those of which it has only the quantisation that follows an earlier
    /// instruction's operator. All of them if that would leave none.
    std::vector<DebugHandle> ownHandlesOf(InstructionId id) const;

    std::string_view backendOf(InstructionId id) const;
    Partition partition(InstructionId id) const;

private:
    void indexInstructions();

    std::string name_;
    const ProgramMethod* program_ = nullptr;
    const RecordedMethod* record_ = nullptr;
    Graph noGraph_;
    /// Sorted.
    std::vector<std::pair<DebugHandle, NodeId>> nodesByHandle_;
    std::set<DebugHandle> delegated_;
    std::set<std::pair<InstructionId, DebugHandle>> onlyQuantisation_;
    /// By nodeStem().
    std::map<std::string_view, std::vector<NodeId>> unmapped_;
};

/// The program's methods that are not constant, each with its part of the record; without a program, the
/// record's. Either may be null.
std::vector<ExportedMethod> exportedMethods(const Program* program, const ExportRecord* record);

}  // namespace etscope
