// display says what a picture or a pane shows, as positions and captions. It uses no Qt, so it is tested
// without a window; views only paints its results. It assumes that the figures are settled by queries and
// reports, and adds none of its own. This file is the details pane: everything that is known about one
// selection, worded and ready to lay out. All text is plain.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/base/ticks.h"
#include "model/queries/filter.h"
#include "model/queries/subject.h"
#include "model/records/stack_frame.h"

namespace etscope {

class Profile;

struct Fact {
    /// Empty for a sentence that stands alone.
    std::string name;
    /// May have several lines.
    std::string value;
    /// What following it selects.
    std::optional<Subject> link;
    /// A few words after the value, in a lighter colour.
    std::string aside;
};

struct FactGroup {
    std::string title;
    std::vector<Fact> facts;

    /// Leaves out a fact whose value is empty.
    void add(Fact fact);
};

struct Details {
    std::string title;
    std::string subtitle;
    /// The row whose colour it takes.
    std::optional<OperatorId> op;
    /// The few numbers that come first.
    std::vector<Fact> figures;
    /// What to know before trusting them.
    std::vector<std::string> caveats;
    /// Its time in each chosen run, and the statistics of that.
    std::vector<Ticks> samples;
    FactGroup statistics;
    /// Some may be empty.
    std::vector<FactGroup> groups;
    /// The user's own frames first, and the innermost first among both kinds.
    std::vector<StackFrame> frames;
    /// Whose frames they are, when not the selection's own.
    std::string framesOwner;
};

/// Of the filter's method when nothing is selected. Only the filter's choice of runs counts.
Details describe(const Profile& profile, const Filter& filter, const Subject& subject,
                 const Progress& progress);

}  // namespace etscope
