// What it costs to leave an event or a step unpaired, and when that shows a partition to be another.
#pragma once

#include <span>

#include "model/records/backend.h"
#include "parsers/backends/common/sequence_alignment.h"

namespace etscope {

/// The graph shows that the backend will add or fuse it.
constexpr int kSkipExpected = 0;
/// The backend sometimes adds or fuses its kind.
constexpr int kSkipPlausible = 3;
/// No known rewrite explains it.
constexpr int kSkipUnexplained = 10;

/// The cost of pairing an event of an unknown kind, which is free to skip. It takes the place of a step that
/// would otherwise go missing, so its neighbours keep theirs.
int unknownPairCost(const SequenceItem& step);

/// Labels an event that is not of the backend's own form. With a name it is the application's, and a phase;
/// with an id it is another backend's, so the partition does not fit.
void addForeignEvent(Alignment& result, const InnerEvent& event);

/// Counts the items that the alignment passed over at the cost of kSkipUnexplained, and judges the fit.
void judgeFit(Alignment& result, std::span<const SequenceItem> events, std::span<const SequenceItem> steps,
              const SequenceAlignment& alignment);

}  // namespace etscope
