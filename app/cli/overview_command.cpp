#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "app/cli/overview_text.h"

namespace etscope {

ExitStatus overviewCommand(const Options& options, const Console& console) {
    const std::shared_ptr<Profile> profile = openProfile(options.inputs, options, console);
    printDiagnostics(*profile, options.filter, console);
    writeOverview(*profile, options.filter, Progress(), console.out);
    return ExitStatus::Success;
}

}  // namespace etscope
