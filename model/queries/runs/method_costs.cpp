#include "model/queries/runs/method_costs.h"

#include <algorithm>
#include <functional>

#include "model/base/statistics.h"
#include "model/queries/time/workload.h"

namespace etscope {

std::vector<MethodCost> methodCosts(const Profile& profile, Filter filter) {
    filter.method.reset();
    const std::vector<RunGroup> groups = groupRuns(profile, filter);
    Ticks whole;
    for (const RunGroup& group : groups) {
        whole += sum(group.totals);
    }
    std::vector<MethodCost> costs;
    for (const RunGroup& group : groups) {
        MethodCost& cost = costs.emplace_back(MethodCost{group.label, std::ssize(group.runs)});
        if (!group.runs.empty()) {
            cost.median = median(group.totals);
            cost.share = whole.count > 0 ? fractional(sum(group.totals)).count / fractional(whole).count : 0;
        }
    }
    std::ranges::stable_sort(costs, std::greater{}, &MethodCost::share);
    return costs;
}

}  // namespace etscope
