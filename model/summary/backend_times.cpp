#include "model/summary/backend_times.h"

#include <algorithm>
#include <map>
#include <set>

namespace etscope {
namespace {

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

FractionalTicks& partFor(DelegateReach& reach, const OperatorInfo& op) {
    if (op.inserted) {
        return reach.inserted;
    }
    if (op.attribution == Attribution::None) {
        return reach.unattributed;
    }
    return op.attribution == Attribution::Shared || !op.sharers.empty() ? reach.shared : reach.inModules;
}

}  // namespace

std::vector<TimePart> timeByBackend(const Catalog& catalog, const Workload& workload) {
    std::map<std::pair<OperatorKind, std::string>, double> means;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        means[{op.kind == OperatorKind::DelegateOp ? OperatorKind::Delegate : op.kind, op.backend}] +=
            times.mean.count;
    }
    std::vector<TimePart> parts;
    parts.reserve(means.size());
    for (const auto& [key, mean] : means) {
        parts.push_back({key.first, key.second, {mean}});
    }
    std::ranges::stable_sort(parts, {}, [](const TimePart& part) {
        const bool delegate = part.kind == OperatorKind::Delegate;
        return std::tuple(!delegate, part.kind, -part.mean.count);
    });
    return parts;
}

FractionalTicks DelegateReach::total() const {
    return {inModules.count + shared.count + inserted.count + unattributed.count + betweenOperators.count};
}

DelegateReach reachOfDelegates(const Catalog& catalog, const Workload& workload) {
    const auto opened = callsWithTimedOperators(catalog, workload);
    DelegateReach reach;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if (op.kind == OperatorKind::Delegate && opened.contains(op.instruction)) {
            reach.betweenOperators.count += times.mean.count;
        } else if (op.kind == OperatorKind::Delegate || op.kind == OperatorKind::DelegateOp) {
            partFor(reach, op).count += times.mean.count;
        }
    }
    return reach;
}

}  // namespace etscope
