#include "model/queries/compare/verdict.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "model/queries/compare/rank_test.h"

namespace etscope {
namespace {

std::optional<FractionalTicks> entryMedian(const ComparedMethod& side, const ComparedEntry* entry) {
    if (entry == nullptr) {
        return std::nullopt;
    }
    return FractionalTicks{entry->times.median().value_or(FractionalTicks{}).count * side.tick};
}

std::vector<double> entrySamples(const ComparedMethod& side, const ComparedEntry& entry) {
    std::vector<double> samples = side.samplesOf(entry.times.perRun());
    samples.resize(side.workload->runs.size());
    return samples;
}

bool isTestable(const ComparedRow& row) {
    if (!row.base || !row.next || row.method->noisy() ||
        row.method->base.workload->runs.size() < kMinimumRuns ||
        row.method->next.workload->runs.size() < kMinimumRuns) {
        return false;
    }
    // A module that seems faster may only have moved into time that cannot be split.
    const FractionalTicks hidden = (row.delta().count < 0 ? row.entries.next : row.entries.base)->hidden;
    return hidden.count == 0 || hidden.count < std::abs(row.delta().count);
}

}  // namespace

double defaultMinimumChange(CompareLevel level) {
    return level == CompareLevel::Methods ? kMinimumMethodChange : kMinimumPartChange;
}

std::string describeVerdicts(double minimumChange) {
    return fmt::format(
        "Times are medians over runs. A change is significant if it passes a Mann-Whitney U test at the "
        "{:g}% level, with Holm's correction for the number of rows, and exceeds both {:g}% of the row's "
        "time and {:g}% of the whole run. The cell is empty when the runs cannot settle that, for example if "
        "they are too few or too noisy.",
        kSignificanceLevel * 100, minimumChange * 100, kMinimumShareOfRun * 100);
}

FractionalTicks ComparedRow::delta() const {
    return {next.value_or(FractionalTicks{}).count - base.value_or(FractionalTicks{}).count};
}

std::optional<double> ComparedRow::change() const {
    return base && next && base->count > 0 ? std::optional(delta().count / base->count) : std::nullopt;
}

ComparedRow comparedRow(const MethodPair& method, EntryPair entries) {
    return {&method, entries, entryMedian(method.base, entries.base), entryMedian(method.next, entries.next)};
}

void judge(std::span<ComparedRow> rows, double minimumChange, const Progress& progress) {
    std::vector<ComparedRow*> tested;
    std::vector<double> pValues;
    std::map<const MethodPair*, double> shorterRun;
    for (ComparedRow& row : rows) {
        progress.stopIfCancelled();
        if (isTestable(row)) {
            tested.push_back(&row);
            if (const auto [run, isNew] = shorterRun.try_emplace(row.method); isNew) {
                run->second = std::min(row.method->base.medianRun(), row.method->next.medianRun()).count;
            }
            pValues.push_back(rankTest(entrySamples(row.method->base, *row.entries.base),
                                       entrySamples(row.method->next, *row.entries.next)));
        }
    }
    pValues = holmAdjusted(pValues);
    for (std::size_t i = 0; i < tested.size(); ++i) {
        ComparedRow& row = *tested[i];
        const ComparedMethod& base = row.method->base;
        const ComparedMethod& next = row.method->next;
        const double best = smallestPValue(base.workload->runs.size(), next.workload->runs.size());
        // With so few runs for so many rows, "no" would be the answer whatever the times.
        if (best * static_cast<double>(tested.size()) > kSignificanceLevel) {
            continue;
        }
        const double size = std::abs(row.delta().count);
        row.pValue = pValues[i];
        row.significant = pValues[i] <= kSignificanceLevel && size > minimumChange * row.base->count &&
                          size > kMinimumShareOfRun * shorterRun.at(row.method);
    }
}

}  // namespace etscope
