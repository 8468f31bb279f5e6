#include "model/queries/time/backend_times.h"

#include <algorithm>

#include "model/queries/time/run_parts.h"
#include "model/records/backend_notes.h"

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

std::vector<TimePart> timeByComputeUnit(const Catalog& catalog, const Workload& workload) {
    std::vector<TimePart> parts;
    for (TimePart& whole : timeByBackend(catalog, workload)) {
        std::map<std::string_view, FractionalTicks> units;
        for (const OperatorTimes& times : workload.operators) {
            const OperatorInfo& op = catalog.operators[times.op];
            if (whole.kind == OperatorKind::Delegate && op.backend == whole.backend &&
                !computeUnitOf(op).empty()) {
                units[computeUnitOf(op)].count += times.mean.count;
            }
        }
        for (const auto& [unit, mean] : units) {
            parts.push_back({whole.kind, whole.backend, mean, false, std::string(unit)});
            whole.mean.count = std::max(whole.mean.count - mean.count, 0.0);
        }
        std::stable_sort(parts.end() - std::ssize(units), parts.end(),
                         [](const TimePart& a, const TimePart& b) { return a.mean > b.mean; });
        parts.push_back(std::move(whole));
    }
    return parts;
}

std::string_view computeUnitOf(const OperatorInfo& op) {
    return op.note.starts_with(kComputeUnitNote) ? std::string_view(op.note).substr(kComputeUnitNote.size())
                                                 : std::string_view();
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
