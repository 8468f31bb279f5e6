#include "views/pages/compare/comparison_job.h"

#include <algorithm>

#include "model/compare/comparison_table.h"
#include "model/compare/verdict.h"

namespace etscope {

ComparisonAnswer ComparisonJob::operator()(const Workspace& workspace, const Progress& progress) const {
    if (!workspace.baseline) {
        throw Error("There is nothing to compare with.");
    }
    const Profile& open = *workspace.profile;
    Profile& other = *workspace.baseline;
    TimeScale scale = otherScale.tick || otherScale.clockHz ? otherScale : open.timeScale();
    const std::optional<TimeUnit> unit = open.timeScale().unit;
    scale.unit = unit && scale.canConvertTo(*unit) ? unit : std::nullopt;
    other.setTimeScale(scale);

    const Filter openRuns = level == CompareLevel::Methods ? Filter{.skip = filter.skip} : filter;
    // Block numbers mean nothing in the other profile, and it may not know the method by name.
    const bool hasMethod = std::ranges::any_of(other.blocks(), [&](const Block& block) {
        return block.kind == BlockKind::Run && block.label == openRuns.method;
    });
    const Filter otherRuns{.method = hasMethod ? openRuns.method : std::nullopt, .skip = filter.skip};
    Comparison comparison = openIsBase ? compareProfiles(open, openRuns, other, otherRuns)
                                       : compareProfiles(other, otherRuns, open, openRuns);
    comparison.selectsInBase = openIsBase;
    if (level != CompareLevel::Methods) {
        std::erase_if(comparison.methods,
                      [&](const MethodPair& pair) { return !comparison.selected(pair).workload; });
    }
    progress.stopIfCancelled();
    Table table = comparisonTable(comparison, level, filter, defaultMinimumChange(level));
    return {std::move(comparison), std::move(table)};
}

}  // namespace etscope
