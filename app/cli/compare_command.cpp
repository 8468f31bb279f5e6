#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/command_steps.h"
#include "app/cli/commands.h"
#include "app/cli/flag_wording.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/exports/files/staged_file.h"
#include "model/exports/text/pull_request.h"
#include "model/queries/compare/recorded_sides.h"
#include "model/queries/compare/verdict.h"
#include "model/queries/findings/diagnose.h"
#include "model/queries/program_labels.h"
#include "model/reports/compare/compare_bytes.h"
#include "model/reports/compare/compare_tensors.h"
#include "model/reports/compare/comparison_table.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

constexpr std::size_t kRowsInPullRequest = 20;

/// Opens a side with the options for both, and its own over them.
std::shared_ptr<Profile> openSide(const SideOptions& side, Options options, const Console& console) {
    options.scale = options.scale.overriddenBy({side.scale.tick, side.scale.clockHz, options.scale.unit});
    options.assignments.insert(options.assignments.end(), side.assignments.begin(), side.assignments.end());
    // The comparison says which side lacks the method, and a module or backend may be on one side only.
    options.filter = {.runs = options.filter.runs};
    return openProfile(side.inputs, options, console);
}

void emitComparison(const Comparison& comparison, CompareLevel level, const Options& options,
                    const Console& console) {
    const double minimumChange = options.compare.minimumChange.value_or(defaultMinimumChange(level));
    const DifferenceOrder order = options.compare.order.value_or(DifferenceOrder::Increase);
    if (options.format != TableFormat::Markdown) {
        emitTable(comparisonTable(comparison, level, options.filter, minimumChange, Progress(), order),
                  options, console);
        if (options.format == TableFormat::Table && !options.output) {
            console.out << describeVerdicts(minimumChange) << '\n';
            for (const std::string& sentence : describeRecordedSides(comparison.methods)) {
                console.out << printable(sentence) << '\n';
            }
        }
        return;
    }
    // The first rows would leave out the largest speed-ups.
    Filter everyRow = options.filter;
    everyRow.top.reset();
    const Table table = comparisonTable(comparison, level, everyRow, minimumChange, Progress(), order);
    const auto write = [&](std::ostream& out) {
        writeForPullRequest(comparison, table, options.filter.top.value_or(kRowsInPullRequest), minimumChange,
                            flagWording, out);
    };
    options.output ? writeFileWhole(*options.output, write) : write(console.out);
}

ExitStatus compareTensorsCommand(const Options& options, const Console& console) {
    if (options.compare.failOver || options.compare.minimumChange) {
        throw Error(
            "--fail-over and --min-change apply only to times; leave them out when comparing tensors");
    }
    const std::shared_ptr<Profile> base = openSide(options.compare.base, options, console);
    const std::shared_ptr<Profile> next = openSide(options.compare.next, options, console);
    TensorComparison comparison = compareTensors(*base, *next, options.filter, Progress());
    narrow(comparison.table, options.filter);
    emitTable(std::move(comparison.table), options, console);
    for (const std::string& verdict : comparison.verdicts) {
        if (options.format == TableFormat::Table && !options.output) {
            console.out << printable(verdict) << '\n';
        } else {
            printDiagnostics({{Severity::Info, "largest-loss", verdict}}, console);
        }
    }
    for (const std::string& sentence : comparison.unpaired) {
        printDiagnostics({{Severity::Info, "unpaired-tensors", sentence}}, console);
    }
    for (const Profile* side : {base.get(), next.get()}) {
        printDiagnostics(diagnosticsForComparingTensors(*side), console);
    }
    return ExitStatus::Success;
}

ExitStatus compareBytesCommand(ByteLevel level, const Options& options, const Console& console) {
    if (options.compare.failOver || options.compare.minimumChange) {
        throw Error("--fail-over and --min-change apply only to times; leave them out when comparing " +
                    options.report);
    }
    const std::shared_ptr<Profile> base = openSide(options.compare.base, options, console);
    const std::shared_ptr<Profile> next = openSide(options.compare.next, options, console);
    emitTable(compareBytes(*base, *next, level, options.filter,
                           options.compare.order.value_or(DifferenceOrder::Increase), Progress()),
              options, console);
    for (const auto& [side, profile] : {std::pair("base", base.get()), std::pair("new", next.get())}) {
        if (const std::string caveat = programCaveat(profile->catalog()); !caveat.empty()) {
            printDiagnostics(
                {{Severity::Warning, "program-mismatch", fmt::format("In the {} build: {}", side, caveat)}},
                console);
        }
    }
    return ExitStatus::Success;
}

}  // namespace

ExitStatus compareCommand(const Options& options, const Console& console) {
    if (const std::optional<ByteLevel> level = enumNamed<ByteLevel>(options.report)) {
        return compareBytesCommand(*level, options, console);
    }
    if (options.report == "tensors") {
        if (options.compare.order) {
            throw Error("tensors are always listed in order of execution; leave out --sort");
        }
        return compareTensorsCommand(options, console);
    }
    const std::optional<CompareLevel> level = enumNamed<CompareLevel>(options.report);
    if (!level) {
        throw Error(fmt::format("{} cannot be compared; name one of {}, {}, tensors", options.report,
                                fmt::join(namesOf(CompareLevel{}), ", "),
                                fmt::join(namesOf(ByteLevel{}), ", ")));
    }
    const std::shared_ptr<Profile> base = openSide(options.compare.base, options, console);
    const std::shared_ptr<Profile> next = openSide(options.compare.next, options, console);
    const std::optional<double> limit = options.compare.failOver;
    const std::vector<BlockId> failed = limit ? failedRuns(*next, options.filter) : std::vector<BlockId>();
    const auto tellOfFailedRuns = [&] {
        console.err << fmt::format(
            "the --fail-over check fails: {} of the new build did not finish (block{} {})\n",
            formatCount(std::ssize(failed), "run"), failed.size() == 1 ? "" : "s",
            shortened(BlockSet(failed).text(), 60));
        return ExitStatus::LimitPassed;
    };
    const auto hasRuns = [&](const RunGroup& group) {
        return !group.runs.empty() && options.filter.method.value_or(group.label) == group.label;
    };
    if (!failed.empty() &&
        std::ranges::none_of(groupRuns(*next, {.skip = options.filter.skip, .runs = options.filter.runs}),
                             hasRuns)) {
        return tellOfFailedRuns();
    }
    const Comparison comparison = compareProfiles(*base, options.filter, *next, options.filter, Progress());
    const std::vector<MethodPair> slower = limit ? slowerThan(comparison, *limit) : std::vector<MethodPair>();

    emitComparison(comparison, *level, options, console);
    printDiagnostics(comparison.diagnostics, console);
    for (const MethodPair& pair : slower) {
        console.err << printable(fmt::format("over the limit of {:g}%: {}", *limit * 100,
                                             describe(pair, comparison.scale)))
                    << '\n';
    }
    if (!failed.empty()) {
        return tellOfFailedRuns();
    }
    return slower.empty() ? ExitStatus::Success : ExitStatus::LimitPassed;
}

}  // namespace etscope
