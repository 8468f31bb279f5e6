// The SQL views that join time, nodes, modules and source on (method, debug handle).
#pragma once

#include <span>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"
#include "model/store/profile.h"
#include "model/store/schema.h"

namespace etscope {

/// The table that gives the views their times: the figures of the report `operators`, by `operator_id`.
constexpr std::string_view kOperatorTimesTable = "operator_times";
/// The one view that reads it.
constexpr std::string_view kHandlesView = "handles";

Table operatorTimes(const Profile& profile, const Filter& filter, const Progress& progress);

/// In each `select`, `{unit}` stands for the suffix of time columns.
std::span<const ViewDefinition> joinedViews();
std::string selectOf(const ViewDefinition& view, const TimeScale& scale);

}  // namespace etscope
