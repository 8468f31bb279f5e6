#include "model/queries/time/backend_times.h"

#include <algorithm>

#include "model/queries/time/run_parts.h"

namespace etscope {
namespace {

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
    const RunParts split = partsOfRun(catalog, workload);
    std::vector<TimePart> parts;
    parts.reserve(split.backends.size() + 2);
    for (const auto& [backend, mean] : split.backends) {
        parts.push_back({OperatorKind::Delegate, backend, mean});
    }
    std::ranges::stable_sort(parts, std::greater{}, [](const TimePart& part) { return part.mean.count; });
    if (split.kernels.count > 0) {
        parts.push_back({OperatorKind::Kernel, "", split.kernels});
    }
    if (!workload.runs.empty()) {
        parts.push_back({OperatorKind::Overhead, "", split.overhead, !split.brokenDown});
    }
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
