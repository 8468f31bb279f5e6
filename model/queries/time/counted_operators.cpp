#include "model/queries/time/counted_operators.h"

#include <algorithm>
#include <map>

#include "model/base/statistics.h"
#include "model/queries/time/site_totals.h"

namespace etscope {

std::vector<CountedOperator> countedOperators(const Profile& profile, const Workload& workload,
                                              const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    if (std::ranges::none_of(catalog.sites, &SiteInfo::perOperator)) {
        return {};
    }
    struct CountedCall {
        CounterUnit unit = CounterUnit::Cycles;
        double counted = 0;
        double time = 0;
    };
    std::map<std::optional<InstructionId>, CountedCall> calls;
    std::vector<CountedOperator> operators;
    for (const SiteTotal& counter : siteTotals(profile, workload, SiteRole::Counter, progress)) {
        if (counter.values.empty()) {
            continue;
        }
        // Operators that are counted in two units are listed once.
        CountedCall& call =
            calls.try_emplace(counter.instruction, CountedCall{counter.site->counterUnit}).first->second;
        if (const double typical = median(counter.values).count;
            typical > 0 && call.unit == counter.site->counterUnit) {
            operators.push_back({counter.site, typical, counter.sum / static_cast<double>(counter.count)});
            call.counted += typical;
        }
    }
    for (const OperatorTimes& times : workload.operators) {
        if (const OperatorInfo& op = catalog.operators[times.op]; op.kind == OperatorKind::Delegate) {
            calls[op.instruction].time = times.median.count;
        }
    }
    for (CountedOperator& op : operators) {
        op.shareOfCall = op.median / calls[op.site->instruction].counted;
    }
    std::ranges::stable_sort(operators, std::greater{}, [&](const CountedOperator& op) {
        return std::pair(op.shareOfCall * calls[op.site->instruction].time, op.median);
    });
    return operators;
}

}  // namespace etscope
