#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/contents/tensors/npy_export.h"
#include "model/writers/csv_export.h"

namespace etscope {

ExitStatus exportCommand(const Options& options, const Console& console) {
    const std::unique_ptr<Profile> profile = openProfile(options.inputs, options, console);
    {
        ProgressLine line(console);
        line.cancelOnInterrupt();
        if (options.npyFolder) {
            const auto only = options.tensor ? std::optional(LoggedTensorId(*options.tensor)) : std::nullopt;
            exportNpy(*profile, options.filter, only, *options.npyFolder, line.progress());
        }
        if (options.csvFolder) {
            exportCsv(*profile, options.filter, *options.csvFolder, line.progress());
        }
    }
    printDiagnostics(*profile, options.filter, console);
    return ExitStatus::Success;
}

}  // namespace etscope
