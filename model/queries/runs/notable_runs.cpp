#include "model/queries/runs/notable_runs.h"

#include <algorithm>
#include <numeric>

namespace etscope {
namespace {

BlockId runOfRank(const RunGroup& group, std::size_t rank) {
    std::vector<std::size_t> order(group.runs.size());
    std::iota(order.begin(), order.end(), 0);
    const auto ranked = order.begin() + static_cast<std::ptrdiff_t>(rank);
    std::ranges::nth_element(order, ranked, {},
                             [&](std::size_t run) { return std::pair(group.totals[run], run); });
    return group.runs[*ranked];
}

}  // namespace

std::optional<BlockId> typicalRun(const RunGroup& group) {
    return group.runs.empty() ? std::nullopt : std::optional(runOfRank(group, (group.runs.size() - 1) / 2));
}

std::optional<BlockId> slowestRun(const RunGroup& group) {
    return group.runs.empty() ? std::nullopt : std::optional(runOfRank(group, group.runs.size() - 1));
}

}  // namespace etscope
