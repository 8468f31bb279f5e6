// The open profile against another, where the user has chosen runs in the open one only.
#pragma once

#include "model/base/progress.h"
#include "model/queries/compare/entries.h"
#include "model/reports/table/table.h"

namespace etscope {

struct SideBySideOptions {
    CompareLevel level = CompareLevel::ModuleTree;
    /// Speaks of the open profile.
    Filter filter;
    bool openIsBase = false;
    /// What is stated of the other profile's ticks. If nothing is, they are taken to be the open one's.
    TimeScale otherScale;
};

struct SideBySide {
    Comparison comparison;
    /// The largest change first.
    Table table;
};

/// Sets the time scale of `other`.
SideBySide compareSideBySide(const Profile& open, Profile& other, const SideBySideOptions& options,
                             const Progress& progress);

}  // namespace etscope
