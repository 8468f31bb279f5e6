#include "model/reports/compare/side_by_side.h"

#include <algorithm>
#include <set>

#include "model/queries/compare/verdict.h"
#include "model/reports/compare/comparison_table.h"

namespace etscope {
namespace {

/// The other side's blocks, less the methods none of whose runs was chosen: those would seem to be removed.
std::optional<BlockSet> withoutUnchosenMethods(const Profile& open, const Profile& other,
                                               const std::optional<BlockSet>& chosen) {
    if (!chosen) {
        return std::nullopt;
    }
    std::set<std::string_view> unchosen;
    for (const RunGroup& group : open.runGroups()) {
        if (!group.runs.empty() &&
            std::ranges::none_of(group.runs, [&](BlockId run) { return chosen->contains(run); })) {
            unchosen.insert(group.label);
        }
    }
    std::vector<BlockId> kept;
    for (const Block& block : other.blocks()) {
        if (!unchosen.contains(block.label)) {
            kept.push_back(block.id);
        }
    }
    return BlockSet(kept);
}

}  // namespace

SideBySide compareSideBySide(const Profile& open, Profile& other, const SideBySideOptions& options,
                             const Progress& progress) {
    const Filter& filter = options.filter;
    const CompareLevel level = options.level;
    const TimeScale& ticks = options.otherScale.statesTick() ? options.otherScale : open.timeScale();
    other.setTimeScale(ticks.shownIn(open.timeScale().unit));

    const Filter openRuns =
        level == CompareLevel::Methods ? Filter{.skip = filter.skip, .runs = filter.runs} : filter;
    // Block numbers mean nothing in the other profile, and it may not know the method by name.
    const bool hasMethod = std::ranges::any_of(other.blocks(), [&](const Block& block) {
        return block.kind == BlockKind::Run && block.label == openRuns.method;
    });
    const Filter otherRuns{.method = hasMethod ? openRuns.method : std::nullopt,
                           .skip = filter.skip,
                           .runs = withoutUnchosenMethods(open, other, openRuns.runs)};
    Comparison comparison = options.openIsBase ? compareProfiles(open, openRuns, other, otherRuns, progress)
                                               : compareProfiles(other, otherRuns, open, openRuns, progress);
    comparison.selectsInBase = options.openIsBase;
    if (level != CompareLevel::Methods) {
        std::erase_if(comparison.methods,
                      [&](const MethodPair& pair) { return !comparison.selected(pair).workload; });
    }
    Table table = comparisonTable(comparison, level, filter, defaultMinimumChange(level), progress,
                                  DifferenceOrder::Change);
    return {std::move(comparison), std::move(table)};
}

}  // namespace etscope
