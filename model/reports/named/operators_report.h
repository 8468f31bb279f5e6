#pragma once

#include "model/reports/report.h"

namespace etscope {

/// The report `operators` without its columns on work, for which the whole graph must be read.
Table operatorTimesTable(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
