#include "model/measure/clusters.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/base/statistics.h"

namespace etscope {

std::optional<RunSplit> suggestSplit(const RunGroup& group) {
    std::vector<Ticks> sorted = group.totals;
    std::ranges::sort(sorted);
    // The slower cluster starts at twice the end of the faster one, or more.
    double widestGap = 2;
    std::optional<std::size_t> firstSlow;
    for (std::size_t i = 2; i + 2 <= sorted.size(); ++i) {
        const double below = fractional(sorted[i - 1]).count;
        if (below > 0 && fractional(sorted[i]).count >= widestGap * below) {
            widestGap = fractional(sorted[i]).count / below;
            firstSlow = i;
        }
    }
    if (!firstSlow) {
        return std::nullopt;
    }
    RunSplit split{.fastMedian = median(std::span(sorted).first(*firstSlow)),
                   .slowMedian = median(std::span(sorted).subspan(*firstSlow)),
                   .threshold = {fractional(sorted[*firstSlow - 1]).count * std::sqrt(widestGap)},
                   .gap = widestGap};
    for (std::size_t run = 0; run < group.runs.size(); ++run) {
        (group.totals[run] < sorted[*firstSlow] ? split.fast : split.slow).push_back(group.runs[run]);
    }
    return split;
}

std::optional<RunSplit> severalWorkloads(const Catalog& catalog, const RunGroup& group) {
    std::optional<RunSplit> split = suggestSplit(group);
    if (!split) {
        return std::nullopt;
    }
    const MethodInfo& method = catalog.methods[group.method];
    const std::size_t minority = std::min(split->fast.size(), split->slow.size());
    const bool bothCommon = minority >= 3 && minority * 5 >= group.runs.size();
    // Warm-up and the scheduler also slow a few runs down, so the less reason there is to expect
    // different inputs, the wider the gap must be.
    const double neededGap = method.kind == MethodKind::Ambiguous ? 2
                             : method.dynamic || bothCommon       ? 3
                             : method.kind == MethodKind::Unknown ? 5
                                                                  : std::numeric_limits<double>::infinity();
    return split->gap >= neededGap ? split : std::nullopt;
}

std::optional<double> coldFirstRunFactor(const RunGroup& group) {
    const double typical = group.totals.empty() ? 0 : median(group.totals).count;
    if (typical <= 0 || fractional(group.totals.front()).count <= 1.5 * typical) {
        return std::nullopt;
    }
    return fractional(group.totals.front()).count / typical;
}

}  // namespace etscope
