#include "model/loading/matching/instruction_fit.h"

#include <algorithm>
#include <set>

#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

bool doesWork(InstructionKind kind) {
    return kind == InstructionKind::Kernel || kind == InstructionKind::Delegate;
}

std::vector<InstructionId> successors(const ProgramMethod& method, InstructionId id) {
    const Instruction& instruction = method.instructions[id];
    const InstructionId next = id.next();
    return instruction.kind == InstructionKind::Jump ? std::vector{next, instruction.destination}
                                                     : std::vector{next};
}

/// Whether execution can get from one of `open` to `goal` without a kernel or a delegate call between.
bool leadsTo(const ProgramMethod& method, std::vector<InstructionId> open, InstructionId goal) {
    std::set<InstructionId> passed;
    while (!open.empty()) {
        const InstructionId id = open.back();
        open.pop_back();
        if (id == goal) {
            return true;
        }
        if (method.instructions.contains(id) && !doesWork(method.instructions[id].kind) &&
            passed.insert(id).second) {
            std::ranges::copy(successors(method, id), std::back_inserter(open));
        }
    }
    return false;
}

bool fitsProgram(const Trace& trace, const TracePattern& run, const ProgramMethod& method) {
    std::vector<InstructionId> next{InstructionId(0)};
    for (const Call& call : run.outline.calls) {
        if (!method.instructions.contains(call.instruction)) {
            return false;
        }
        const Instruction& instruction = method.instructions[call.instruction];
        const bool sameKernel =
            !call.kernel ||
            withoutNamespace(kernelName(trace.keyAt(run, *call.kernel))) == withoutNamespace(instruction.op);
        if (instruction.kind != call.kind || !sameKernel ||
            !(run.wholeRunsOnly || leadsTo(method, next, call.instruction))) {
            return false;
        }
        next = successors(method, call.instruction);
    }
    return run.wholeRunsOnly || run.kind == BlockKind::Failed ||
           leadsTo(method, next, method.instructions.nextId());
}

/// How a run's calls compare with a record, which lists only the instructions that have a debug handle.
struct RecordTally {
    std::set<InstructionId> recorded;
    std::set<InstructionId> unrecorded;
    std::set<InstructionId> renamed;
    bool branches = false;
    bool otherKind = false;
    bool unrecordedDelegate = false;
};

RecordTally tally(const Trace& trace, const TracePattern& run, const ExportedMethod& method) {
    RecordTally tally;
    for (const Call& call : run.outline.calls) {
        const std::string_view kernel = call.kernel ? kernelName(trace.keyAt(run, *call.kernel)) : "";
        const bool nameIsEvidence = !kernel.empty() && !mayComeFromLowering(kernel);
        const RecordedInstruction* entry = method.recorded(call.instruction);
        tally.branches = tally.branches || call.kind == InstructionKind::Jump;
        if (entry == nullptr) {
            tally.unrecordedDelegate = tally.unrecordedDelegate || call.kind == InstructionKind::Delegate;
            if (nameIsEvidence && method.unmappedNodesFor(kernel).empty()) {
                tally.unrecorded.insert(call.instruction);
            }
        } else if (tally.recorded.insert(call.instruction).second) {
            const auto kind = entry->isDelegate ? InstructionKind::Delegate : InstructionKind::Kernel;
            tally.otherKind = tally.otherKind || kind != call.kind;
            const std::vector<NodeId> nodes = method.nodesWith(entry->handles);
            if (nameIsEvidence && !nodes.empty() && nodesRunBy(kernel, method.graph(), nodes).empty()) {
                tally.renamed.insert(call.instruction);
            }
        }
    }
    return tally;
}

std::optional<std::int64_t> recordMisfit(const Trace& trace, const TracePattern& run,
                                         const ExportedMethod& method) {
    const RecordTally calls = tally(trace, run, method);
    const bool complete = run.wholeRunsOnly || run.kind == BlockKind::Failed ||
                          calls.recorded.size() == method.record()->instructions.size();
    // The bodies of cond, map and scan are in no map.
    const std::size_t unexplained = calls.renamed.size() + (calls.branches ? 0 : calls.unrecorded.size());
    if (!complete || calls.otherKind || (calls.unrecordedDelegate && !calls.branches) ||
        unexplained * 4 > calls.recorded.size()) {
        return std::nullopt;
    }
    return calls.renamed.size() + calls.unrecorded.size();
}

}  // namespace

std::optional<std::int64_t> instructionMisfit(const Trace& trace, const TracePattern& run,
                                              const ExportedMethod& method) {
    if (method.program() == nullptr) {
        return recordMisfit(trace, run, method);
    }
    return fitsProgram(trace, run, *method.program()) ? std::optional<std::int64_t>(0) : std::nullopt;
}

}  // namespace etscope
