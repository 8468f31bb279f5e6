#include "model/loading/matching/candidate_index.h"

#include <algorithm>

#include "model/base/hash_index.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

struct CallHashes {
    std::size_t names = 0;
    std::size_t kinds = 0;

    void add(InstructionId position, InstructionKind kind, std::string_view kernel) {
        if (kind == InstructionKind::Kernel || kind == InstructionKind::Delegate) {
            kinds = hashOf(kinds, position, kind);
            names = hashOf(names, position, kind, withoutNamespace(kernel));
        }
    }
};

}  // namespace

void CandidateIndex::add(CandidateId id, const ExportedMethod& method) {
    all_.push_back(id);
    const ProgramMethod* program = method.program();
    if (program == nullptr ||
        std::ranges::count(program->instructions, InstructionKind::Jump, &Instruction::kind) > 0) {
        unhashed_.push_back(id);
        return;
    }
    CallHashes hashes;
    for (const InstructionId position : program->instructions.ids()) {
        hashes.add(position, program->instructions[position].kind, program->instructions[position].op);
    }
    byNames_.emplace(hashes.names, id);
    byKinds_.emplace(hashes.kinds, id);
}

std::vector<CandidateId> CandidateIndex::candidatesFor(const Trace& trace, const TracePattern& run) const {
    if (run.wholeRunsOnly || run.kind == BlockKind::Failed) {
        return all_;
    }
    CallHashes hashes;
    bool allNamed = true;
    for (const Call& call : run.outline.calls) {
        hashes.add(call.instruction, call.kind,
                   call.kernel ? kernelName(trace.keyAt(run, *call.kernel)) : "");
        allNamed = allNamed && (call.kernel || call.kind != InstructionKind::Kernel);
    }
    std::vector<CandidateId> candidates = unhashed_;
    const auto [first, last] =
        allNamed ? byNames_.equal_range(hashes.names) : byKinds_.equal_range(hashes.kinds);
    std::for_each(first, last, [&](const auto& entry) { candidates.push_back(entry.second); });
    std::ranges::sort(candidates);
    return candidates;
}

}  // namespace etscope
