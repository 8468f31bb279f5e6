#include "model/queries/runs/clusters.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/base/statistics.h"
#include "model/queries/runs/noise.h"

namespace etscope {

namespace {

constexpr double kColdFactor = 1.5;

std::optional<RunSplit> splitAtWidestGap(const RunGroup& group, std::span<const Ticks> sorted,
                                         std::size_t fewestSlow) {
    // The slower cluster starts at twice the end of the faster one, or more.
    double widestGap = 2;
    std::optional<std::size_t> firstSlow;
    for (std::size_t i = 2; i + fewestSlow <= sorted.size(); ++i) {
        const double below = fractional(sorted[i - 1]).count;
        if (below > 0 && fractional(sorted[i]).count >= widestGap * below) {
            widestGap = fractional(sorted[i]).count / below;
            firstSlow = i;
        }
    }
    if (!firstSlow) {
        return std::nullopt;
    }
    RunSplit split{.fastMedian = median(sorted.first(*firstSlow)),
                   .slowMedian = median(sorted.subspan(*firstSlow)),
                   .threshold = {fractional(sorted[*firstSlow - 1]).count * std::sqrt(widestGap)},
                   .gap = widestGap};
    for (std::size_t run = 0; run < group.runs.size(); ++run) {
        (group.totals[run] < sorted[*firstSlow] ? split.fast : split.slow).push_back(group.runs[run]);
    }
    return split;
}

}  // namespace

std::optional<RunSplit> suggestSplit(const RunGroup& group) {
    std::vector<Ticks> sorted = group.totals;
    std::ranges::sort(sorted, {}, &Ticks::count);
    if (std::optional<RunSplit> split = splitAtWidestGap(group, sorted, 2)) {
        return split;
    }
    constexpr double kGapOfOneRun = 5;
    std::optional<RunSplit> lone = splitAtWidestGap(group, sorted, 1);
    return lone && lone->gap >= kGapOfOneRun ? lone : std::nullopt;
}

std::optional<RunSplit> severalWorkloads(const Profile& profile, const Workload& group) {
    std::optional<RunSplit> split = suggestSplit(group);
    const MethodInfo& method = profile.catalog().methods[group.method];
    // One slow run may be the only prompt of a chat, but not with static shapes. If it is the first, nothing
    // tells it from a cold start.
    if (!split || (split->slow.size() == 1 && (!method.dynamic || split->slow[0] == group.runs[0]))) {
        return std::nullopt;
    }
    const std::size_t minority = std::min(split->fast.size(), split->slow.size());
    const bool bothCommon = minority >= 3 && minority * 5 >= group.runs.size();
    // Warm-up and the scheduler also slow a few runs down, so the less reason there is to expect
    // different inputs, the wider the gap must be.
    const double neededGap = method.kind == MethodKind::Ambiguous ? 2
                             : method.dynamic || bothCommon       ? 3
                             : method.kind == MethodKind::Unknown ? 5
                                                                  : std::numeric_limits<double>::infinity();
    const bool inputsMayDiffer = method.dynamic || method.kind == MethodKind::Ambiguous;
    return split->gap >= neededGap && (inputsMayDiffer || !noiseOf(profile, group)) ? split : std::nullopt;
}

std::optional<double> coldFirstRunFactor(const RunGroup& group) {
    const double typical = group.totals.empty() ? 0 : median(group.totals).count;
    if (typical <= 0 || fractional(group.totals.front()).count <= kColdFactor * typical) {
        return std::nullopt;
    }
    return fractional(group.totals.front()).count / typical;
}

std::vector<BlockId> coldRunsOfLaterDumps(const Blocks& blocks, const RunGroup& group) {
    std::vector<BlockId> cold;
    std::optional<FractionalTicks> typical;
    for (std::size_t run = 1; run < group.runs.size(); ++run) {
        if (blocks[group.runs[run]].file == blocks[group.runs[run - 1]].file) {
            continue;
        }
        typical = typical ? typical : median(group.totals);
        if (fractional(group.totals[run]).count > kColdFactor * typical->count) {
            cold.push_back(group.runs[run]);
        }
    }
    return cold;
}

}  // namespace etscope
