#include "model/queries/time/shared_time.h"

#include "model/queries/time/run_parts.h"

namespace etscope {

SharedTime::SharedTime(const Profile& profile, const Workload& workload)
    : untimed_(untimedNodes(profile, workload)),
      opened_(callsWithTimedOperators(profile.catalog(), workload)) {
    // A call whose inner times exceeded it was charged whole, which leaves its operators at 0 in that run.
    for (std::size_t run = 0; run < workload.overrunsPerRun.size() && !opened_.empty(); ++run) {
        if (workload.overrunsPerRun[run] == 0) {
            continue;
        }
        std::set<std::optional<InstructionId>> stillOpened;
        for (const OperatorTimes& times : workload.operators) {
            const OperatorInfo& op = profile.catalog().operators[times.op];
            if (op.kind == OperatorKind::DelegateOp && times.perRun[run].count > 0 &&
                opened_.contains(op.instruction)) {
                stillOpened.insert(op.instruction);
            }
        }
        opened_ = std::move(stillOpened);
    }
}

std::span<const ModuleId> SharedTime::sharersOf(const OperatorInfo& op) const {
    if (op.kind == OperatorKind::Delegate && !isOpaqueCall(op)) {
        return {};
    }
    const auto unplaced = isUnplaced(op) ? untimed_.unplaced.find(op.instruction) : untimed_.unplaced.end();
    return unplaced != untimed_.unplaced.end() ? unplaced->second : op.sharers;
}

}  // namespace etscope
