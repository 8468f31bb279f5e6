#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/writers/csv_export.h"

namespace etscope {

ExitStatus exportCommand(const Options& options, const Console& console) {
    const std::unique_ptr<Profile> profile = openProfile(options.inputs, options, console);
    {
        ProgressLine line(console);
        line.cancelOnInterrupt();
        if (options.csvFolder) {
            exportCsv(*profile, options.filter, *options.csvFolder, line.progress());
        }
    }
    printDiagnostics(*profile, options.filter, console);
    return ExitStatus::Success;
}

}  // namespace etscope
