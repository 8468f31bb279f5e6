#include <array>

#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/contents/tensors/npy_export.h"
#include "model/session/save_session.h"
#include "model/writers/csv_export.h"
#include "model/writers/html/html_report.h"
#include "model/writers/overwrite_guard.h"
#include "model/writers/staged_file.h"
#include "model/writers/trace/chrome_trace.h"

namespace etscope {

ExitStatus exportCommand(const Options& options, const Console& console) {
    const std::unique_ptr<Profile> profile = openProfile(options.inputs, options, console);
    const std::array files{std::pair(options.sessionFile, &saveSession),
                           std::pair(options.traceFile, &exportTrace),
                           std::pair(options.htmlFile, &exportHtml)};
    for (const auto& [file, write] : files) {
        if (file) {
            refuseToOverwriteInput(profile->catalog(), *file);
            // A place that cannot be written fails now, before any other file is replaced.
            const StagedFile trial(*file);
        }
    }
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
        for (const auto& [file, write] : files) {
            if (file) {
                write(*profile, options.filter, *file, line.progress());
            }
        }
    }
    printDiagnostics(*profile, options.filter, console);
    return ExitStatus::Success;
}

}  // namespace etscope
