// The table of ExecuTorch's inspector_cli, for scripts that were written against it.
#pragma once

#include "model/base/progress.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

/// The first column, which has no name, is the row number. Times are Real, in the profile's display unit.
/// Lists and booleans are text, as Python writes them. With several methods, a last column names them.
Table inspectorTable(const Profile& profile, const Progress& progress);

}  // namespace etscope
