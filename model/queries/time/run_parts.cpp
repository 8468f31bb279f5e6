#include "model/queries/time/run_parts.h"

namespace etscope {

RunParts partsOfRun(const Catalog& catalog, const Workload& workload) {
    RunParts split;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        FractionalTicks& part = split.partFor(op.kind);
        part.count += times.mean.count;
        if (&part == &split.delegates) {
            split.backends[op.backend].count += times.mean.count;
        }
        split.brokenDown =
            split.brokenDown || op.kind == OperatorKind::Kernel || op.kind == OperatorKind::Delegate;
        split.inserted.count += op.inserted ? times.mean.count : 0;
    }
    return split;
}

std::set<std::optional<InstructionId>> callsWithTimedOperators(const Catalog& catalog,
                                                               const Workload& workload) {
    std::set<std::optional<InstructionId>> calls;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if (op.kind == OperatorKind::DelegateOp) {
            calls.insert(op.instruction);
        }
    }
    return calls;
}

}  // namespace etscope
