#include "model/loading/labels/unnamed_methods.h"

#include <algorithm>
#include <cmath>

namespace etscope {

/// Methods of one model have many operator names in common, but give them different shares.
bool UnnamedMethods::mayBeOfOneMethod(const Estimates& known, const Estimates& seen) {
    constexpr double kRounding = 1e-6;
    std::size_t common = 0;
    for (const auto& [event, share] : seen) {
        if (const auto other = known.find(event); other != known.end()) {
            if (std::abs(share.value_or(0) - other->second.value_or(0)) > kRounding) {
                return false;
            }
            ++common;
        }
    }
    return common * 2 >= std::min(known.size(), seen.size());
}

int UnnamedMethods::numberOf(const TracePattern& run) {
    Estimates estimates;
    for (const Call& call : run.outline.calls) {
        if (call.kind != InstructionKind::Delegate) {
            continue;
        }
        const std::vector<InnerLabel>& labels = matcher_.read(Matcher::kNone, run, call).alignment.labels;
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (labels[i].estimated) {
                estimates.emplace(run.pattern.events[call.inner[i]], labels[i].estimatedShare);
            }
        }
    }
    if (estimates.empty()) {
        return ++count_;
    }
    std::vector<EventKeyId> others = run.pattern.events;
    std::erase_if(others, [&](EventKeyId event) { return estimates.contains(event); });
    std::vector<Method>& alike = estimated_[others];
    const auto same = std::ranges::find_if(
        alike, [&](const Method& method) { return mayBeOfOneMethod(method.estimates, estimates); });
    Method& method = same != alike.end() ? *same : alike.emplace_back(Method{++count_});
    method.estimates.merge(estimates);
    return method.number;
}

}  // namespace etscope
