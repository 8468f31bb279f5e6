#include <fmt/format.h>

#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/reports/sql/sql_query.h"

namespace etscope {

ExitStatus sqlCommand(const Options& options, const Console& console) {
    const std::shared_ptr<Profile> profile = openProfile(options.inputs, options, console);
    const std::size_t maxRows = options.filter.top.value_or(SIZE_MAX);
    SqlResult result = runSql(*profile, options.query, options.filter, maxRows, Progress());
    if (result.cut && result.table.rows.size() < maxRows) {
        throw Error(fmt::format("the result is too large after {} rows; select less, or add a LIMIT",
                                result.table.rows.size()));
    }
    emitTable(std::move(result.table), options, console);
    printDiagnostics(*profile, options.filter, console);
    return ExitStatus::Success;
}

}  // namespace etscope
