#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/reports/report.h"

namespace etscope {

ExitStatus reportCommand(const Options& options, const Console& console) {
    const Report& report = reportNamed(options.report);
    const std::shared_ptr<Profile> profile = openProfile(options.inputs, options, console);
    emitTable(runReport(report.name, *profile, options.filter, Progress()), options, console);
    // Last, so that a failure stays one line and a long table does not scroll the warnings away.
    if (report.name != "diagnostics") {
        printDiagnostics(*profile, options.filter, console);
    }
    return ExitStatus::Success;
}

}  // namespace etscope
