// What stands out in a method besides its advice: things to know, with nothing to mend. Their figures are
// medians, so that a cold or a disturbed run does not choose them.
#pragma once

#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/subject.h"

namespace etscope {

class Profile;

struct Finding {
    enum class Kind { LayoutChanges, Overhead, Hotspot, ComputeUnits, OpaqueCalls };

    Kind kind = Kind::Hotspot;
    /// One or two sentences that name no option or control.
    std::string text;
    /// Where its rows are: a report, a text filter for it, and the row to select.
    std::string report;
    std::string filterText;
    Subject subject;
};

/// For each method that the filter chooses, in the order of groupRuns().
std::vector<Finding> findings(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
