#include "model/queries/work/peers.h"

#include <algorithm>
#include <string_view>

namespace etscope {
namespace {

/// The median of what is left of `sorted` without `own`.
double medianOfOthers(const std::vector<double>& sorted, double own) {
    const auto skipped = static_cast<std::size_t>(std::ranges::lower_bound(sorted, own) - sorted.begin());
    const auto other = [&](std::size_t rank) { return sorted[rank < skipped ? rank : rank + 1]; };
    const std::size_t others = sorted.size() - 1;
    return (other((others - 1) / 2) + other(others / 2)) / 2;
}

}  // namespace

std::map<OperatorId, PeerComparison> compareWithPeers(const Profile& profile, const Roofline& roofline) {
    constexpr std::size_t kFewestPeers = 2;
    constexpr double kFarFaster = 1.5;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<const RatedOperator*>> kinds;
    for (const RatedOperator& rated : roofline.operators) {
        const OperatorInfo& op = profile.catalog().operators[rated.op];
        if (op.kind != OperatorKind::Delegate && !op.estimated &&
            isLongEnoughToRate(rated.median, profile.timeScale())) {
            kinds[{op.backend, op.op}].push_back(&rated);
        }
    }
    std::map<OperatorId, PeerComparison> comparisons;
    for (const auto& [kind, members] : kinds) {
        if (members.size() <= kFewestPeers) {
            continue;
        }
        std::vector<double> rates;
        std::vector<double> byteRates;
        std::map<std::string_view, double> bestByShapes;
        const auto bestTwin = [&](const RatedOperator& op) -> double& {
            return bestByShapes[profile.catalog().operators[op.op].shapes];
        };
        for (const RatedOperator* member : members) {
            bestTwin(*member) = std::max(bestTwin(*member), member->gigaflops);
            rates.push_back(member->gigaflops);
            byteRates.push_back(member->gigabytesPerSecond());
        }
        std::ranges::sort(rates);
        std::ranges::sort(byteRates);
        for (const RatedOperator* member : members) {
            const double typical = medianOfOthers(rates, member->gigaflops);
            comparisons[member->op] = {
                members.size() - 1, typical, member->gigaflops / typical,
                member->gigabytesPerSecond() / medianOfOthers(byteRates, member->gigabytesPerSecond()),
                bestTwin(*member) >= kFarFaster * member->gigaflops};
        }
    }
    return comparisons;
}

}  // namespace etscope
