#include <algorithm>

#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "model/exports/files/staged_file.h"
#include "model/exports/text/python_formats.h"
#include "model/queries/findings/diagnose.h"
#include "model/reports/derived/inspector_table.h"
#include "model/reports/report.h"

namespace etscope {

ExitStatus inspectorCommand(const Options& options, const Console& console) {
    const std::shared_ptr<Profile> profile = openProfile(options.inputs, options, console);
    if (!profile->catalog().has(FileKind::Dump)) {
        throw Error("the file given to --etdump_path is not an ETDump; give the file that the runner wrote");
    }
    const Table accuracy = options.compareResults ? runReport("accuracy", *profile, {}, Progress()) : Table();
    const auto hasTestCase = [&](const Row& row) {
        return numberIn(accuracy.cell(row, "test_case")).has_value();
    };
    if (options.compareResults && std::ranges::none_of(accuracy.rows, hasTestCase)) {
        throw Error(
            "--compare_results found nothing to compare; it needs an ETDump that logged outputs, whose runs "
            "each match just one method, that dump's buffer as --debug_buffer_path, and reference outputs "
            "from either an ETRecord of a bundled program or a .bpte as --program_path");
    }
    const Table table = inspectorTable(*profile, Progress());
    if (options.output) {
        writeFileWhole(*options.output, [&](std::ostream& out) { writePandasTsv(table, out); });
    }
    writeFancyGrid(table, console.out);
    if (options.compareResults) {
        console.out << '\n';
        writeTable(accuracy, TableFormat::Tsv, console.out);
    }
    // What loading found; advice on the choice of runs names options that this command lacks.
    printDiagnostics(loadingDiagnostics(*profile), console);
    return ExitStatus::Success;
}

}  // namespace etscope
