#include "app/cli/command_steps.h"

#include <fmt/format.h>

#include "app/cli/flag_wording.h"
#include "model/base/text/escape.h"
#include "model/exports/files/overwrite_guard.h"
#include "model/exports/files/staged_file.h"
#include "model/queries/findings/diagnose.h"
#include "model/queries/time/workload.h"
#include "parsers/loader.h"

namespace etscope {

std::shared_ptr<Profile> openProfile(const LoadRequest& inputs, const Options& options,
                                     const Console& console) {
    std::unique_ptr<Profile> profile = loadProfile(inputs, ProgressLine(console).progress());
    profile->setWording(flagWording);
    profile->setTimeScale(profile->timeScale().overriddenBy(options.scale));
    for (const Assignment& assignment : options.assignments) {
        profile->assign(assignment);
    }
    checkFilter(*profile, options.filter);
    if (options.output) {
        refuseToOverwriteInput(profile->catalog(), *options.output);
    }
    if (console.endsWithProcess) {
        // The system frees it at once. It stays reachable, so that a leak checker does not report it.
        static std::vector<Profile*>& unfreed = *new std::vector<Profile*>;
        return {unfreed.emplace_back(profile.release()), [](Profile* /*left*/) {}};
    }
    return profile;
}

void printDiagnostics(const std::vector<Diagnostic>& diagnostics, const Console& console) {
    for (const Diagnostic& diagnostic : diagnostics) {
        console.err << printable(fmt::format("{}: {} [{}]", nameOf(diagnostic.severity),
                                             diagnostic.message(flagWording), diagnostic.code))
                    << '\n';
    }
}

void printDiagnostics(const Profile& profile, const Filter& filter, const Console& console) {
    printDiagnostics(diagnose(profile, filter, Progress()), console);
}

void emitTable(Table table, const Options& options, const Console& console) {
    for (Column& column : table.columns) {
        column.detail = column.detail && !options.allColumns;
    }
    if (options.output) {
        return writeFileWhole(*options.output,
                              [&](std::ostream& out) { writeTable(table, options.format, out); });
    }
    // CSV and TSV keep control characters, which a terminal would obey.
    if (console.outIsTerminal) {
        for (Row& row : table.rows) {
            for (Cell& cell : row.cells) {
                if (auto* text = std::get_if<std::string>(&cell)) {
                    *text = printable(*text);
                }
            }
        }
    }
    writeTable(table, options.format, console.out);
}

}  // namespace etscope
