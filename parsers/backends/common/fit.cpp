#include "parsers/backends/common/fit.h"

#include <algorithm>

#include "parsers/backends/common/labels.h"

namespace etscope {

int unknownPairCost(const SequenceItem& step) {
    return std::min(step.skipCost, 1);
}

void addForeignEvent(Alignment& result, const InnerEvent& event) {
    result.fits = result.fits && !hasDelegateId(event);
    result.labels.push_back(hasDelegateId(event) ? InnerLabel{.op = event.key->delegateId}
                                                 : phaseLabel(event.key->name, PhaseKind::Enclosing));
}

void judgeFit(Alignment& result, std::span<const SequenceItem> events, std::span<const SequenceItem> steps,
              const SequenceAlignment& alignment) {
    const auto required = [](const SequenceItem& item) { return item.skipCost >= kSkipUnexplained; };
    const std::int64_t requiredSteps = std::ranges::count_if(steps, required);
    const std::int64_t requiredEvents = std::ranges::count_if(events, required);
    std::int64_t loneSteps = requiredSteps;
    std::int64_t loneEvents = 0;
    for (std::size_t event = 0; event < events.size(); ++event) {
        if (const std::optional<std::size_t> step = alignment.example[event]) {
            loneSteps -= required(steps[*step]) ? 1 : 0;
        } else {
            loneEvents += required(events[event]) ? 1 : 0;
        }
    }
    // An event that ran under an unforeseen name leaves one of each, and is one disagreement.
    result.unpaired = std::max(loneEvents, loneSteps);
    result.compared = std::max(requiredEvents, requiredSteps);
    constexpr std::int64_t kSurprisesPerCall = 2;
    if (result.unpaired > kSurprisesPerCall && tooManyUnpaired(result.unpaired, result.compared)) {
        result.fits = false;
    }
}

}  // namespace etscope
