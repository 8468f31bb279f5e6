#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/findings/diagnose.h"
#include "model/inspector/inspector_table.h"
#include "model/inspector/python_formats.h"
#include "model/writers/staged_file.h"

namespace etscope {

ExitStatus inspectorCommand(const Options& options, const Console& console) {
    const std::unique_ptr<Profile> profile = openProfile(options.inputs, options, console);
    if (!profile->catalog().has(FileKind::Dump)) {
        throw Error("--etdump_path names no ETDump; give the file that the runner wrote");
    }
    const Table table = inspectorTable(*profile);
    if (options.output) {
        writeFileWhole(*options.output, [&](std::ostream& out) { writePandasTsv(table, out); });
    }
    writeFancyGrid(table, console.out);
    // What loading found; advice on the choice of runs names options that this command lacks.
    printDiagnostics(loadingDiagnostics(*profile), console);
    return ExitStatus::Success;
}

}  // namespace etscope
