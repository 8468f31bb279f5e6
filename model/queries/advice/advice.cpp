#include "model/queries/advice/advice.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/module_path.h"
#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"

namespace etscope {
namespace {

/// An operator belongs to the first that names it.
constexpr std::array kAdvisers{
    adviseOnMissingDelegates, adviseOnFallbacks, adviseOnFloatLayers,
    adviseOnSlowLayers,       adviseOnRecording, adviseOnDuplicateWeights,
};

/// Kernels come first: the operators of a delegate are at stake only through them, if there are any.
void addPlaces(Advice& advice, const Catalog& catalog, const Workload& workload) {
    const bool hasKernels = std::ranges::any_of(
        advice.operators, [&](OperatorId id) { return catalog.operators[id].kind == OperatorKind::Kernel; });
    IdVector<ModuleId, std::optional<double>> byModule(catalog.modules.size());
    std::map<std::string_view, double> bySource;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if ((op.kind == OperatorKind::Kernel) != hasKernels ||
            !std::ranges::binary_search(advice.operators, times.op)) {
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
        std::string name;
        double time = 0;
    };
    std::map<std::string, Repeats> byFolded;
    for (const ModuleId id : byModule.ids()) {
        const std::string& path = catalog.modules[id].path;
        if (const std::optional<double> time = byModule[id]; time && !path.empty()) {
            const auto [entry, isNew] = byFolded.try_emplace(foldRepeats(path));
            entry->second.name = isNew ? path : entry->first;
            entry->second.time += *time;
        }
    }
    std::vector<Repeats> ranked;
    ranked.reserve(byFolded.size());
    for (auto& entry : byFolded) {
        ranked.push_back(std::move(entry.second));
    }
    std::ranges::stable_sort(ranked, std::greater{}, &Repeats::time);
    std::ranges::transform(ranked, std::back_inserter(advice.modules), &Repeats::name);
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
    std::vector<OperatorId> sorted(operators.begin(), operators.end());
    std::ranges::sort(sorted);
    TimeSeries total(workload.runs.size());
    for (const OperatorTimes& times : workload.operators) {
        if (std::ranges::binary_search(sorted, times.op)) {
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
                addPlaces(advice, profile.catalog(), workload);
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
