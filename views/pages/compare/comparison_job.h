// What the Compare page asks of the worker.
#pragma once

#include "model/compare/entries.h"
#include "model/table/table.h"
#include "views/state/workspace.h"

namespace etscope {

struct ComparisonAnswer {
    Comparison comparison;
    Table table;
};

struct ComparisonJob {
    CompareLevel level = CompareLevel::ModuleTree;
    /// The window's, which speaks of the open profile.
    Filter filter;
    bool openIsBase = false;
    /// What is stated of the other profile's ticks. If nothing is, they are taken to be the open one's.
    TimeScale otherScale;

    ComparisonAnswer operator()(const Workspace& workspace, const Progress& progress) const;
};

}  // namespace etscope
