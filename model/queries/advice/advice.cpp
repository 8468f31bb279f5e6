#include "model/queries/advice/advice.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/module_tree.h"

namespace etscope {
namespace {

/// An operator belongs to the first that names it.
constexpr std::array kAdvisers{
    adviseOnMissingDelegates, adviseOnFallbacks, adviseOnFloatLayers,
    adviseOnSlowLayers,       adviseOnRecording, adviseOnDuplicateWeights,
};

IdVector<OperatorId, char> marked(std::span<const OperatorId> operators) {
    IdVector<OperatorId, char> marks(operators.empty() ? 0 : std::ranges::max(operators).next().index());
    for (const OperatorId op : operators) {
        marks[op] = 1;
    }
    return marks;
}

/// Kernels come first: the operators of a delegate are at stake only through them, if there are any.
void addPlaces(Advice& advice, const Profile& profile, const Workload& workload) {
    const Catalog& catalog = profile.catalog();
    const bool hasKernels = std::ranges::any_of(
        advice.operators, [&](OperatorId id) { return catalog.operators[id].kind == OperatorKind::Kernel; });
    const IdVector<OperatorId, char> atStake = marked(advice.operators);
    IdVector<ModuleId, std::optional<double>> byModule(catalog.modules.size());
    std::map<std::string_view, double> bySource;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if (!atStake.contains(times.op) || atStake[times.op] == 0 ||
            (op.kind == OperatorKind::Kernel) != hasKernels) {
            continue;
        }
        byModule[op.module] = byModule[op.module].value_or(0) + times.median.count;
        if (!op.source.empty()) {
            bySource[op.source] += times.median.count;
        }
    }
    if (!bySource.empty()) {
        advice.source =
            std::ranges::max_element(bySource, {}, [](auto& entry) { return entry.second; })->first;
    }
    // A layer that is alone in having the problem keeps its number.
    struct Repeats {
        std::string_view name;
        double time = 0;
    };
    const auto folded = moduleTree(profile, workload.method, true);
    std::map<std::string_view, Repeats> byFolded;
    for (const ModuleId id : byModule.ids()) {
        if (const std::optional<double> time = byModule[id]; time && catalog.modules[id].parent) {
            const auto [entry, isNew] = byFolded.try_emplace(folded->nodes[folded->nodeOf[id]].path);
            entry->second.name = isNew ? catalog.modules[id].path : entry->first;
            entry->second.time += *time;
        }
    }
    std::vector<Repeats> ranked;
    ranked.reserve(byFolded.size());
    for (const auto& entry : byFolded) {
        ranked.push_back(entry.second);
    }
    std::ranges::stable_sort(ranked, std::greater{}, &Repeats::time);
    for (const Repeats& repeats : ranked) {
        advice.modules.emplace_back(repeats.name);
    }
}

}  // namespace

std::string Advice::stakeText(const TimeScale& scale) const {
    return stake ? fmt::format("up to {} of the median run ({})", formatShare(stake->shareOfMedianRun),
                               formatDuration(stake->median, scale))
                 : "";
}

std::string Advice::placeText() const {
    constexpr std::size_t kMostModules = 3;
    const std::size_t shown = std::min(modules.size(), kMostModules);
    std::string text = fmt::format("{}", fmt::join(std::span(modules).first(shown), ", "));
    if (shown < modules.size()) {
        text += fmt::format(" and {} more", modules.size() - shown);
    }
    if (source.empty()) {
        return text.empty() ? "" : fmt::format("In {}.", text);
    }
    return text.empty() ? fmt::format("At {}.", source) : fmt::format("In {}, at {}.", text, source);
}

std::string Advice::changeText(Wording wording) const {
    return change.empty() ? wording(remedy) : messageOf(change, remedy, wording);
}

std::vector<OperatorId> operatorsOfMethod(const Catalog& catalog, const Workload& workload) {
    std::vector<OperatorId> own;
    // All unnamed methods share one id, so only their runs tell their operators apart.
    if (workload.method == kUnknownMethod) {
        std::ranges::transform(workload.operators, std::back_inserter(own), &OperatorTimes::op);
        return own;
    }
    for (const OperatorId id : catalog.operators.ids()) {
        if (catalog.operators[id].method == workload.method) {
            own.push_back(id);
        }
    }
    return own;
}

std::optional<Stake> stakeOf(const Workload& workload, std::span<const OperatorId> operators) {
    const IdVector<OperatorId, char> atStake = marked(operators);
    TimeSeries total(workload.runs.size());
    for (const OperatorTimes& times : workload.operators) {
        if (atStake.contains(times.op) && atStake[times.op] != 0) {
            total.add(times.perRun);
        }
    }
    const double run = workload.runs.empty() ? 0 : median(workload.totals).count;
    if (total.empty() || run <= 0) {
        return std::nullopt;
    }
    const FractionalTicks typical = total.median().value_or(FractionalTicks{});
    return Stake{total.mean().value_or(FractionalTicks{}), typical, typical.count / run};
}

std::vector<Advice> adviceFor(const Profile& profile, const Workload& workload, const Progress& progress) {
    std::vector<Advice> all;
    IdVector<OperatorId, char> counted(profile.catalog().operators.size());
    for (Adviser* adviser : kAdvisers) {
        progress.stopIfCancelled();
        for (Advice& advice : adviser(profile, workload, progress)) {
            const bool isAboutTime = !advice.operators.empty();
            std::erase_if(advice.operators,
                          [&](OperatorId op) { return std::exchange(counted[op], 1) != 0; });
            if (isAboutTime && advice.operators.empty()) {
                continue;
            }
            std::ranges::sort(advice.operators);
            advice.stake = stakeOf(workload, advice.operators);
            if (advice.modules.empty()) {
                addPlaces(advice, profile, workload);
            }
            advice.subject = {.method = workload.label,
                              .block = advice.block,
                              .operators = advice.operators,
                              .advice = isAboutTime ? advice.title : ""};
            all.push_back(std::move(advice));
        }
    }
    std::ranges::stable_sort(all, std::greater{}, [](const Advice& advice) {
        return std::pair(advice.code == kUntrustedRecording, advice.stake ? advice.stake->median.count : -1);
    });
    return all;
}

}  // namespace etscope
