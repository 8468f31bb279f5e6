// The only file that includes CLI11, which is slow to compile.
#include "app/cli/arguments.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/version.h"
#include "model/exports/files/staged_file.h"
#include "model/queries/compare/entries.h"
#include "model/reports/compare/compare_bytes.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

constexpr const char* kExamples =
    R"(A PATH is a .pte or .bpte, an ETRecord, an ETDump, a folder or zip of them, or a saved session.

Examples:
  etscope-cli record model.pte -o bundle/          run a program, and save its profile
  etscope-cli bundle/                              the overview, with advice
  etscope-cli report operators bundle/ --top 20    the costliest operators
  etscope-cli report modules bundle/ --method decode --skip 1 --fold
  etscope-cli export bundle/ --csv out/            every report as CSV
  etscope-cli compare modules --base old/ --new new/ --fail-over 5
  etscope-cli report --help                        one command's options, and the list of reports

Exit status: 0 success, 1 the --fail-over check failed, 2 bad usage or unreadable input.
)";

using Reader = std::function<void(const std::string&)>;

/// An option with one value. What `read` throws is reported under the option's name.
CLI::Option* addValue(CLI::App& app, const std::string& name, const std::string& valueName,
                      const std::string& help, const Reader& read) {
    const auto readAll = [=](const std::vector<std::string>& values) {
        try {
            std::ranges::for_each(values, read);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", name, error.what()));
        }
        return true;
    };
    return app.add_option(name, readAll, help)
        ->type_name(valueName)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

template <NamedEnum Enum, typename Target>
void addChoice(CLI::App& app, const std::string& name, const std::string& help, Target& target) {
    const std::string choices = fmt::format("{}", fmt::join(namesOf(Enum{}), "|"));
    addValue(app, name, choices, help, [&target, choices](const std::string& text) {
        const std::optional<Enum> value = enumNamed<Enum>(text);
        if (!value) {
            throw Error(fmt::format("'{}' is not one of {}", text, choices));
        }
        target = *value;
    });
}

std::size_t parseCount(const std::string& text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw Error(fmt::format("'{}' is not a whole number of 0 or more", text));
    }
    return count;
}

/// `5` or `5%` as 0.05.
double parsePercent(const std::string& text) {
    std::istringstream in(text.ends_with('%') ? text.substr(0, text.size() - 1) : text);
    in.imbue(std::locale::classic());
    double percent = 0;
    if (!(in >> percent) || !in.eof() || percent < 0) {
        throw Error(fmt::format("'{}' is not a percentage of 0 or more", text));
    }
    return percent / 100;
}

void addPath(CLI::App& app, const std::string& name, const std::string& valueName, const std::string& help,
             std::optional<std::filesystem::path>& target) {
    addValue(app, name, valueName, help, [&target](const std::string& text) { target = text; });
}

CLI::Option* addPaths(CLI::App& app, const std::string& name, const std::string& help, LoadRequest& request) {
    return addValue(app, name, "PATH", help,
                    [&request](const std::string& text) { request.paths.emplace_back(text); })
        ->expected(1, -1)
        ->allow_extra_args()
        ->required();
}

void addRunOptions(CLI::App& app, Options& options) {
    addValue(app, "--method", "NAME", "Only this method",
             [&](const std::string& text) { options.filter.method = text; });
    addValue(app, "--skip", "N", "Leave out each method's first N runs",
             [&](const std::string& text) { options.filter.skip = parseCount(text); });
    addValue(app, "--runs", "BLOCKS",
             "Only these blocks (loads and runs, numbered by report runs), as in 2,4-5",
             [&](const std::string& text) { options.filter.runs = BlockSet::parse(text); });
    addValue(app, "--assign", "METHOD[:GROUP]=BLOCKS",
             "Say which method these blocks ran, or put them in a named group",
             [&](const std::string& text) { options.assignments.push_back(Assignment::parse(text)); });
    addChoice<TimeUnit>(app, "--tick", "The unit of the ETDump's timestamps (default ns)",
                        options.scale.tick);
    app.add_option("--clock-hz", options.scale.clockHz,
                   "The device's clock rate in Hz, to convert cycles to time")
        ->type_name("N");
    addChoice<TimeUnit>(app, "--unit", "The unit to show times in (default ms)", options.scale.unit);
}

void addRowOptions(CLI::App& app, Filter& filter) {
    addValue(app, "--top", "N", "Only the first N rows",
             [&](const std::string& text) { filter.top = parseCount(text); });
    addValue(app, "--filter", "WORDS", "Only rows whose text holds all of these words",
             [&](const std::string& text) { filter.text = text; });
    addValue(app, "--module", "PATH", "Only this module and its submodules; * matches one name in the path",
             [&](const std::string& text) { filter.module = text; });
    addValue(app, "--backend", "ID", "Only this backend, as in XnnpackBackend",
             [&](const std::string& text) { filter.backend = text; });
    app.add_flag("--fold", filter.foldRepeats,
                 "Merge repeated layers into one row, as in layers.*.attention");
}

void addTableOptions(CLI::App& app, Options& options) {
    addChoice<TableFormat>(app, "--format", "The output format (default table)", options.format);
    app.add_flag("--all-columns", options.allColumns, "Also show the columns that the table format hides");
    addValue(app, "-o,--output", "FILE", "Write here instead of standard output",
             [&options](const std::string& file) {
                 options.output =
                     namesStandardOutput(file) ? std::nullopt : std::optional<std::filesystem::path>(file);
             });
}

/// What every command that opens one profile takes.
void addProfileOptions(CLI::App& app, Options& options) {
    addPaths(app, "PATH", "Files, folders or zips", options.inputs)->type_name("");
    addPath(app, "--debug-buffer", "FILE", "The debug buffer: the file with the values of logged tensors",
            options.inputs.debugBuffer);
    addRunOptions(app, options);
    addRowOptions(app, options.filter);
}

/// What follows a command's options. It is not left to CLI11, whose newer releases reflow it as prose, and
/// the shell completions read its lists.
std::string helpFooter(const CLI::App& app) {
    std::string footer;
    const auto list = [&](std::string_view name, std::string_view summary) {
        footer += fmt::format("  {:<16} {}\n", name, summary);
    };
    if (app.get_subcommands().empty()) {
        footer = kExamples;
    } else if (app.got_subcommand("report")) {
        footer = "Reports, and what each row stands for:\n";
        for (const Report& report : allReports()) {
            list(report.name, report.summary);
        }
    } else if (app.got_subcommand("compare")) {
        footer = "Reports that can be compared, and what each row stands for:\n";
        for (std::size_t level = 0; level < kCompareLevelSummaries.size(); ++level) {
            list(nameOf(static_cast<CompareLevel>(level)), kCompareLevelSummaries[level]);
        }
        for (std::size_t level = 0; level < kByteLevelSummaries.size(); ++level) {
            list(nameOf(static_cast<ByteLevel>(level)), kByteLevelSummaries[level]);
        }
        list("tensors", "a tensor that both builds logged");
    }
    return footer;
}

CLI::App& addCommand(CLI::App& app, Invocation& invocation, Command command, const std::string& name,
                     const std::string& help) {
    return *app.add_subcommand(name, help)->callback([&invocation, command] {
        invocation.command = command;
    });
}

void addExportTargets(CLI::App& app, ExportTargets& targets) {
    app.option_defaults()->group("What to write, at least one");
    addPath(app, "--csv", "DIR", "Every report, as DIR/NAME.csv", targets.csvFolder);
    addPath(app, "--session", "FILE", "A saved session: one SQLite file that etscope can open again",
            targets.sessionFile);
    addPath(app, "--trace", "FILE", "Chrome trace JSON, for Perfetto", targets.traceFile);
    addPath(app, "--html", "FILE", "An HTML report in one self-contained file", targets.htmlFile);
    addPath(app, "--npy", "DIR", "The values of the logged tensors, as DIR/tensor_N.npy", targets.npyFolder);
    app.add_option_function<std::int32_t>(
           "--tensor", [&](std::int32_t number) { targets.onlyTensor = LoggedTensorId(number); },
           "With --npy: only this tensor, as numbered by report tensors")
        ->type_name("N");
}

void addSide(CLI::App& app, const std::string& name, const std::string& help, SideOptions& side) {
    addPaths(app, name, help, side.inputs);
    addValue(app, name + "-assign", "METHOD[:GROUP]=BLOCKS", "--assign for this build only",
             [&side](const std::string& text) { side.assignments.push_back(Assignment::parse(text)); });
    addChoice<TimeUnit>(app, name + "-tick", "--tick for this build only", side.scale.tick);
    app.add_option(name + "-clock-hz", side.scale.clockHz, "--clock-hz for this build only")->type_name("N");
    addPath(app, name + "-debug-buffer", "FILE", "--debug-buffer for this build only",
            side.inputs.debugBuffer);
}

void addCompareOptions(CLI::App& app, Options& options) {
    app.add_option("NAME", options.report, "One of the reports below")->type_name("")->required();
    addSide(app, "--base", "The files of the build before the change", options.compare.base);
    addSide(app, "--new", "The files of the build after the change", options.compare.next);
    addValue(app, "--fail-over", "PERCENT",
             "Exit with 1 if a method's median time grew by more than this, or a new run failed",
             [&](const std::string& text) { options.compare.failOver = parsePercent(text); });
    addValue(app, "--min-change", "PERCENT",
             "The smallest change to call significant (default 10; 5 for methods)",
             [&](const std::string& text) { options.compare.minimumChange = parsePercent(text); });
    addChoice<DifferenceOrder>(
        app, "--sort",
        "Which differences come first; change ranks by size in either direction (default increase)",
        options.compare.order);
    addRunOptions(app, options);
    addRowOptions(app, options.filter);
    addTableOptions(app, options);
}

void addInspectorOptions(CLI::App& app, Options& options) {
    const Reader input = [&](const std::string& text) { options.inputs.paths.emplace_back(text); };
    addValue(app, "--etdump_path", "FILE", "The ETDump", input)->required();
    addValue(app, "--etrecord_path", "FILE", "The ETRecord, which fills in the op_types column", input);
    addValue(app, "--program_path", "FILE", "The .pte, which helps to tell which method each run belongs to",
             input);
    addPath(app, "--debug_buffer_path", "FILE",
            "The debug buffer: the file with the values of logged tensors", options.inputs.debugBuffer);
    addChoice<TimeUnit>(app, "--source_time_scale", "The unit of the ETDump's timestamps (default ns)",
                        options.scale.tick);
    addChoice<TimeUnit>(app, "--target_time_scale", "The unit to show times in (default ms)",
                        options.scale.unit);
    app.add_option("--clock-hz", options.scale.clockHz,
                   "The device's clock rate in Hz, to convert cycles to time")
        ->type_name("N");
    addPath(app, "--tsv_path", "FILE", "Write the table here too", options.output);
    app.add_flag("--compare_results", options.compareResults,
                 "Compare each run's outputs with the reference outputs");
}

/// At least `least`, and within what runners count in.
std::int64_t parseBoundedCount(const std::string& text, std::size_t least) {
    constexpr std::size_t kMost = 1'000'000'000;
    const std::size_t count = parseCount(text);
    if (count < least || count > kMost) {
        throw Error(fmt::format("'{}' is not between {} and {}", text, least, kMost));
    }
    return static_cast<std::int64_t>(count);
}

void addRecordedRuns(CLI::App& app, RecordOptions& record) {
    // An input belongs to the method before it, so both are taken as they come.
    addValue(app, "--method", "NAME", "Run this method; repeatable (default all)",
             [&](const std::string& text) { record.methods.emplace_back().name = text; })
        ->trigger_on_parse();
    addValue(app, "--input", "FILE",
             "A .npy input for the preceding --method; repeatable (default made-up values)",
             [&](const std::string& text) {
                 (record.methods.empty() ? record.methods.emplace_back() : record.methods.back())
                     .inputs.emplace_back(text);
             })
        ->trigger_on_parse();
    addValue(app, "--sizes", "N,N...", "Run with the dynamic dimension set to each of these sizes",
             [&](const std::string& text) {
                 const std::int64_t size = parseBoundedCount(text, 1);
                 if (std::ranges::count(record.sizes, size) == 0) {
                     record.sizes.push_back(size);
                 }
             })
        ->delimiter(',');
    addValue(
        app, "--vary", "INPUT:DIMENSION", "A dimension that --sizes sets; repeatable (default all dynamic)",
        [&](const std::string& text) {
            const std::size_t colon = text.find(':');
            if (colon == text.npos) {
                throw Error(
                    fmt::format("'{}' is not like 0:1, the second dimension of the first input", text));
            }
            record.varied.push_back({parseCount(text.substr(0, colon)), parseCount(text.substr(colon + 1))});
        });
    addValue(app, "--repeat", "N", "How many runs of each method to measure (default 20; 1 with --tensors)",
             [&](const std::string& text) { record.repeat = parseBoundedCount(text, 1); });
    addValue(app, "--warm-up", "N", "How many warm-up runs come first (default 3; 0 with --tensors)",
             [&](const std::string& text) { record.warmUp = parseBoundedCount(text, 0); });
    addValue(app, "--threads", "N", "The size of the thread pool (by default, the runtime chooses)",
             [&](const std::string& text) { record.threads = parseBoundedCount(text, 1); });
    app.add_flag("--tensors", record.tensors, "Log each operator's result, which inflates the times");
}

void addRecordOptions(CLI::App& app, RecordOptions& record) {
    addValue(app, "PROGRAM", "", "A .pte or .bpte", [&](const std::string& text) { record.program = text; })
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->required();
    addValue(app, "-o,--output", "DIR", "The folder to record into", [&](const std::string& text) {
        record.folder = text;
    })->required();
    addPath(app, "--weights", "FILE", "The .ptd file with the weights (default the one beside the program)",
            record.weights);
    addRecordedRuns(app, record);
    app.add_flag("--progress", record.progressLines, "Print progress as lines, for another program to read");

    RunnerOptions& runner = record.runner;
    app.option_defaults()->group("Where to run the program");
    addPath(app, "--python", "FILE", "A Python with executorch (default $ETSCOPE_PYTHON, or python3)",
            record.python);
    addPath(app, "--runner", "FILE", "An executor_runner built with the event tracer, here or on the device",
            runner.path);
    addValue(app, "--ssh", "HOST", "Run the --runner on this host, over ssh",
             [&](const std::string& text) { runner.sshHost = text; });
    addPath(app, "--ssh-config", "FILE", "The ssh configuration to use instead of ~/.ssh/config",
            runner.sshConfig);
    addValue(app, "--adb", "SERIAL", "Run the --runner on this Android device, over adb",
             [&](const std::string& text) { runner.adbSerial = text; });
    app.add_flag("--send-runner", runner.send, "The runner is on this computer: copy it to the device");
    addValue(app, "--remote-dir", "FOLDER",
             "Where temporary files go on the device (default /tmp or /data/local/tmp)",
             [&](const std::string& text) { runner.remoteFolder = text; });
}

void addCommands(CLI::App& app, Invocation& invocation) {
    Options& options = invocation.options;

    CLI::App& overview = addCommand(app, invocation, overviewCommand, "overview",
                                    "Show advice and the costliest operators of each method (the default)");
    addProfileOptions(overview, options);

    CLI::App& report = addCommand(app, invocation, reportCommand, "report", "Print one report as a table");
    report.add_option("NAME", options.report, "One of the reports below")->type_name("")->required();
    addProfileOptions(report, options);
    addTableOptions(report, options);

    CLI::App& exports = addCommand(app, invocation, exportCommand, "export", "Write the results to files");
    addProfileOptions(exports, options);
    addExportTargets(exports, options.targets);

    CLI::App& sql = addCommand(app, invocation, sqlCommand, "sql",
                               "Query the reports and the raw events with read-only SQL");
    sql.add_option("QUERY", options.query, "One SELECT; each report is a table, as in op_types")
        ->type_name("")
        ->required();
    addProfileOptions(sql, options);
    addTableOptions(sql, options);

    addCompareOptions(
        addCommand(app, invocation, compareCommand, "compare", "Compare two builds of a model, row by row"),
        options);
    addInspectorOptions(addCommand(app, invocation, inspectorCommand, "inspector",
                                   "Stand in for ExecuTorch's inspector_cli, with its flags and output"),
                        options);
    addRecordOptions(
        addCommand(app, invocation, recordCommand, "record", "Run a .pte, and save its profile in a folder"),
        options.record);
}

}  // namespace

std::optional<Invocation> parseArguments(std::vector<std::string> arguments, std::ostream& out) {
    Invocation invocation;
    CLI::App app("Where does an ExecuTorch model spend its time?", "etscope-cli");
    // Or on Windows, a path that starts with a slash would be an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", fmt::format("etscope-cli {}", version()));
    addCommands(app, invocation);
    app.require_subcommand(1);

    const std::string first = arguments.empty() ? "" : arguments.front();
    const bool isCommand =
        !app.get_subcommands([&](CLI::App* command) { return command->check_name(first); }).empty();
    if (!isCommand && first != "-h" && first != "--help" && first != "--version") {
        arguments.insert(arguments.begin(), "overview");
    }
    std::ranges::reverse(arguments);
    try {
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        const std::string help = app.help();
        const std::string footer = helpFooter(app);
        out << help.substr(0, help.find_last_not_of('\n') + 1) << (footer.empty() ? "\n" : "\n\n") << footer;
        return std::nullopt;
    } catch (const CLI::Success& request) {
        app.exit(request, out, out);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}; see etscope-cli {}--help", error.what(), isCommand ? first + " " : ""));
    }
    return invocation;
}

}  // namespace etscope
