#pragma once

#include <ostream>

#include "model/queries/compare/comparison.h"
#include "model/reports/table/table.h"

namespace etscope {

/// Markdown for a pull request: each method's change, the `maxRows` rows of `table` that moved most, the
/// comparison's warnings and the rule for verdicts.
void writeForPullRequest(const Comparison& comparison, Table table, std::size_t maxRows, double minimumChange,
                         Wording wording, std::ostream& out);

}  // namespace etscope
