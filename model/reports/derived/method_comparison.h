// All methods side by side.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/time/backend_times.h"
#include "model/reports/table/table.h"

namespace etscope {

struct MethodFigures {
    std::string label;
    MethodKind kind = MethodKind::Known;
    /// The method's first run, chosen or not, and the median of the chosen ones after it.
    std::optional<BlockId> firstRun;
    std::optional<Ticks> first;
    std::optional<FractionalTicks> steady;
    std::size_t runs = 0;
    /// Of all chosen runs together.
    Ticks total;
    /// Of the mean run.
    std::vector<TimePart> parts;
    /// Of the loads that are known to be this method's.
    std::optional<Ticks> loading;
};

struct MethodComparison {
    /// The one that took most time first.
    std::vector<MethodFigures> methods;
    /// The `methods` report in that order, with `steady`, `total`, `share` and `load` added.
    Table table;
    /// The runs of all methods together.
    Ticks running;
    /// Loads of which the dump does not tell the method.
    std::int64_t anonymousLoads = 0;
    Ticks anonymousLoading;
};

/// Of the filter, only the choice of runs counts.
MethodComparison compareMethods(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
