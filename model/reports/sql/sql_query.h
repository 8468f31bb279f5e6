// The user's own SQL over the reports, the raw events and the store.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/reports/table/table.h"

namespace etscope {

class Profile;

struct SqlResult {
    Table table;
    /// There were more rows than were asked for, or than a gigabyte holds.
    bool cut = false;
};

/// Runs one statement that only reads. Each report that it names is computed with `filter`, all but its
/// `top`. Throws Error or Cancelled, and leaves the profile as it was.
SqlResult runSql(const Profile& profile, std::string_view sql, const Filter& filter, std::size_t maxRows,
                 const Progress& progress);

struct SqlTable {
    std::string name;
    /// What one row is.
    std::string summary;
};

/// The reports and the raw events.
std::vector<SqlTable> sqlTables();

}  // namespace etscope
