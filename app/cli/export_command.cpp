#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/exports/exports.h"

namespace etscope {

ExitStatus exportCommand(const Options& options, const Console& console) {
    if (options.targets.empty()) {
        throw Error("nothing to write; give --csv, --session, --trace, --html or --npy");
    }
    const std::shared_ptr<Profile> profile = openProfile(options.inputs, options, console);
    exportFiles(*profile, options.filter, options.targets, ProgressLine(console).progress());
    printDiagnostics(*profile, options.filter, console);
    return ExitStatus::Success;
}

}  // namespace etscope
