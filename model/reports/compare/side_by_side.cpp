#include "model/reports/compare/side_by_side.h"

#include <algorithm>

#include "model/queries/compare/verdict.h"
#include "model/reports/compare/comparison_table.h"

namespace etscope {

SideBySide compareSideBySide(const Profile& open, Profile& other, const SideBySideOptions& options,
                             const Progress& progress) {
    const Filter& filter = options.filter;
    const CompareLevel level = options.level;
    const TimeScale& ticks = options.otherScale.statesTick() ? options.otherScale : open.timeScale();
    other.setTimeScale(ticks.shownIn(open.timeScale().unit));

    const Filter openRuns = level == CompareLevel::Methods ? Filter{.skip = filter.skip} : filter;
    // Block numbers mean nothing in the other profile, and it may not know the method by name.
    const bool hasMethod = std::ranges::any_of(other.blocks(), [&](const Block& block) {
        return block.kind == BlockKind::Run && block.label == openRuns.method;
    });
    const Filter otherRuns{.method = hasMethod ? openRuns.method : std::nullopt, .skip = filter.skip};
    Comparison comparison = options.openIsBase ? compareProfiles(open, openRuns, other, otherRuns, progress)
                                               : compareProfiles(other, otherRuns, open, openRuns, progress);
    comparison.selectsInBase = options.openIsBase;
    if (level != CompareLevel::Methods) {
        std::erase_if(comparison.methods,
                      [&](const MethodPair& pair) { return !comparison.selected(pair).workload; });
    }
    Table table = comparisonTable(comparison, level, filter, defaultMinimumChange(level), progress);
    return {std::move(comparison), std::move(table)};
}

}  // namespace etscope
