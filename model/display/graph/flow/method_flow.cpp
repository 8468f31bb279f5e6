#include "model/display/graph/flow/method_flow.h"

#include <algorithm>

#include "model/queries/graph/graph_nodes.h"

namespace etscope {
namespace {

DrawnFlow drawnFlowOf(const MethodFlow& method, bool withHelpers, const Progress& progress) {
    const Flow& flow = method.flow;
    DrawnFlow drawn;
    int count = 0;
    for (const Fold& fold : method.folds) {
        drawn.countBefore.add(count);
        count += fold.kind == FoldKind::None || (withHelpers && fold.kind == FoldKind::Helper) ? 1 : 0;
    }
    drawn.countBefore.add(count);

    IdVector<VertexId, std::optional<VertexId>> reachedFrom(flow.vertices.size());
    std::vector<FlowInput> pending;
    for (const VertexId target : flow.vertices.ids()) {
        progress.stopIfCancelled();
        if (drawn.has(target)) {
            pending.assign(flow.inputsOf(target).rbegin(), flow.inputsOf(target).rend());
        }
        while (!pending.empty()) {
            const FlowInput input = pending.back();
            pending.pop_back();
            if (std::exchange(reachedFrom[input.source], target) == target) {
                continue;
            }
            if (drawn.has(input.source)) {
                drawn.edges.push_back({input.source, target, input.tensor});
                continue;
            }
            // The tensor that is drawn is the one that passes between the two boxes.
            const bool isWithSource = method.folds[input.source].host.value_or(target) < input.source;
            for (const FlowInput& earlier : flow.inputsOf(input.source)) {
                pending.push_back({earlier.source, isWithSource ? input.tensor : earlier.tensor});
            }
        }
    }
    return drawn;
}

/// Other runs change the times, and seldom which nodes are fused. If they do, this changes nothing and fails.
bool takeTimesOf(const std::shared_ptr<const Workload>& workload, MethodFlow& method, const Profile& profile,
                 const Progress& progress) {
    if (workload->method != method.workload->method) {
        return false;
    }
    Charges charges = chargesOf(profile, *workload, method.flow, progress);
    if (!std::ranges::equal(foldsOf(method.flow, charges), method.folds)) {
        return false;
    }
    method.charges = std::move(charges);
    method.workload = workload;
    return true;
}

}  // namespace

VertexSpan DrawnFlow::trimmed(VertexSpan span) const {
    const auto first = std::ranges::upper_bound(countBefore, countBefore[span.first]) - 1;
    const auto end = std::ranges::lower_bound(countBefore, countBefore[span.end]);
    return {VertexId(first - countBefore.begin()), VertexId(end - countBefore.begin())};
}

const MethodFlow* methodFlow(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto workloads = measure(profile, filter.runsOnly(), progress);
    if (workloads.empty()) {
        return nullptr;
    }
    auto& kept = profile.cache<std::shared_ptr<MethodFlow>>();
    if (!kept ||
        (kept->workload != workloads.front() && !takeTimesOf(workloads.front(), *kept, profile, progress))) {
        auto made = std::make_shared<MethodFlow>();
        made->workload = workloads.front();
        const MethodId method = made->workload->method;
        made->flow = graphNodes(profile, method).all().empty() ? flowOfProgram(profile, method, progress)
                                                               : flowOfRecord(profile, method, progress);
        made->charges = chargesOf(profile, *made->workload, made->flow, progress);
        made->folds = foldsOf(made->flow, made->charges);
        made->nesting = groupTreeOf(made->flow, made->folds, progress);
        made->withHelpers = drawnFlowOf(*made, true, progress);
        made->withoutHelpers = drawnFlowOf(*made, false, progress);
        kept = std::move(made);
    }
    return kept->withoutHelpers.countIn({VertexId(0), kept->flow.vertices.nextId()}) > 0 ? kept.get()
                                                                                         : nullptr;
}

}  // namespace etscope
