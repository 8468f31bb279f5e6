// reports turns a profile and a filter into a Table of typed cells. A report is one function, and the
// window, the command line, SQL and the exports all call it through runReport(), so they cannot disagree.
// named/ has the reports that scripts know by name, whose columns may be added to but never renamed;
// derived/ has tables that only the window or one export shows. Times stay ticks here.
#pragma once

#include <span>
#include <string_view>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

struct Report {
    std::string_view name;
    /// What one row is.
    std::string_view summary;
    /// Need not set the table's scale, nor apply the filter's `text` and `top`.
    Table (*build)(const Profile&, const Filter&, const Progress&) = nullptr;
};

std::span<const Report> allReports();
/// Throws Error, listing the reports, when there is none of that name.
const Report& reportNamed(std::string_view name);

/// Throws Error when there is no such report, or the filter names no method of the profile, and Cancelled.
Table runReport(std::string_view name, const Profile& profile, const Filter& filter,
                const Progress& progress);

/// Applies a filter's `text` and `top`. In a tree, a row that stays keeps its ancestors.
void narrow(Table& table, const Filter& filter);

}  // namespace etscope
