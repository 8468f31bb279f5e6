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
  etscope-cli record model.pte -o bundle/          run a program, and keep all its files
  etscope-cli bundle/                              the overview, with findings
  etscope-cli report operators bundle/ --top 20    the costliest operators
  etscope-cli report modules bundle/ --method decode --skip 1 --fold
  etscope-cli export bundle/ --csv out/            every report as CSV
  etscope-cli compare modules --base old/ --new new/ --fail-over 5
  etscope-cli report --help                        a command's options, and here the reports

Exit status: 0 success, 1 the --fail-over gate failed, 2 bad usage or unreadable input.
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
            throw Error(fmt::format("'{}' is none of {}", text, choices));
        }
        target = *value;
    });
}

std::size_t parseCount(const std::string& text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw Error(fmt::format("'{}' is no whole number of 0 or more", text));
    }
    return count;
}

/// `5` or `5%` as 0.05.
double parsePercent(const std::string& text) {
    std::istringstream in(text.ends_with('%') ? text.substr(0, text.size() - 1) : text);
    in.imbue(std::locale::classic());
    double percent = 0;
    if (!(in >> percent) || !in.eof() || percent < 0) {
        throw Error(fmt::format("'{}' is no percentage of 0 or more", text));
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
    addValue(app, "--runs", "BLOCKS", "Only these blocks, as in 2,4-5",
             [&](const std::string& text) { options.filter.runs = BlockSet::parse(text); });
    addValue(app, "--assign", "METHOD[:GROUP]=BLOCKS",
             "Name the method of blocks, or split a method into groups",
             [&](const std::string& text) { options.assignments.push_back(Assignment::parse(text)); });
    addChoice<TimeUnit>(app, "--tick", "What one tick is (default ns)", options.scale.tick);
    app.add_option("--clock-hz", options.scale.clockHz, "Turns cycles into time")->type_name("N");
    addChoice<TimeUnit>(app, "--unit", "The unit of every time (default ms)", options.scale.unit);
}

void addRowOptions(CLI::App& app, Filter& filter) {
    addValue(app, "--top", "N", "Only the first N rows",
             [&](const std::string& text) { filter.top = parseCount(text); });
    addValue(app, "--filter", "WORDS", "Only rows whose text holds all of these words",
             [&](const std::string& text) { filter.text = text; });
    addValue(app, "--module", "PATH", "Only this module and those below it; * is any one name",
             [&](const std::string& text) { filter.module = text; });
    addValue(app, "--backend", "ID", "Only this backend, as in XnnpackBackend",
             [&](const std::string& text) { filter.backend = text; });
    app.add_flag("--fold", filter.foldRepeats, "Merge repeated layers: layers.*.attention");
}

void addTableOptions(CLI::App& app, Options& options) {
    addChoice<TableFormat>(app, "--format", "Default table", options.format);
    app.add_flag("--all-columns", options.allColumns, "Show the long columns in the table format too");
    addValue(app, "-o,--output", "FILE", "Write here instead of standard output",
             [&options](const std::string& file) {
                 options.output =
                     namesStandardOutput(file) ? std::nullopt : std::optional<std::filesystem::path>(file);
             });
}

/// What every command that opens one profile takes.
void addProfileOptions(CLI::App& app, Options& options) {
    addPaths(app, "PATH", "Files, folders or zips", options.inputs)->type_name("");
    addPath(app, "--debug-buffer", "FILE", "The bytes of logged tensors", options.inputs.debugBuffer);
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
        footer = "Reports, with what one row is:\n";
        for (const Report& report : allReports()) {
            list(report.name, report.summary);
        }
    } else if (app.got_subcommand("compare")) {
        footer = "Reports that can be compared, with what one row is:\n";
        for (std::size_t level = 0; level < kCompareLevelSummaries.size(); ++level) {
            list(nameOf(static_cast<CompareLevel>(level)), kCompareLevelSummaries[level]);
        }
        for (std::size_t level = 0; level < kByteLevelSummaries.size(); ++level) {
            list(nameOf(static_cast<ByteLevel>(level)), kByteLevelSummaries[level]);
        }
        list("tensors", "a tensor that both sides logged");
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
    addPath(app, "--session", "FILE", "An SQLite session, which opens again as a PATH", targets.sessionFile);
    addPath(app, "--trace", "FILE", "Chrome trace JSON, for Perfetto", targets.traceFile);
    addPath(app, "--html", "FILE", "One self-contained page", targets.htmlFile);
    addPath(app, "--npy", "DIR", "The rows of the report tensors, as DIR/tensor_N.npy", targets.npyFolder);
    app.add_option_function<std::int32_t>(
           "--tensor", [&](std::int32_t number) { targets.onlyTensor = LoggedTensorId(number); },
           "With --npy: only this tensor")
        ->type_name("N");
}

void addSide(CLI::App& app, const std::string& name, const std::string& help, SideOptions& side) {
    addPaths(app, name, help, side.inputs);
    addValue(app, name + "-assign", "METHOD[:GROUP]=BLOCKS", "--assign for this side alone",
             [&side](const std::string& text) { side.assignments.push_back(Assignment::parse(text)); });
    addChoice<TimeUnit>(app, name + "-tick", "--tick for this side alone", side.scale.tick);
    app.add_option(name + "-clock-hz", side.scale.clockHz, "--clock-hz for this side alone")->type_name("N");
    addPath(app, name + "-debug-buffer", "FILE", "The bytes of this side's logged tensors",
            side.inputs.debugBuffer);
}

void addCompareOptions(CLI::App& app, Options& options) {
    app.add_option("NAME", options.report, "One of the reports below")->type_name("")->required();
    addSide(app, "--base", "The build to compare with", options.compare.base);
    addSide(app, "--new", "The changed build", options.compare.next);
    addValue(app, "--fail-over", "PERCENT",
             "Exit with 1 when a method's median grew by more, or a new run failed",
             [&](const std::string& text) { options.compare.failOver = parsePercent(text); });
    addValue(app, "--min-change", "PERCENT", "The least that is significant (default 10; 5 for methods)",
             [&](const std::string& text) { options.compare.minimumChange = parsePercent(text); });
    addChoice<DifferenceOrder>(app, "--sort", "The largest of these comes first (default increase)",
                               options.compare.order);
    addRunOptions(app, options);
    addRowOptions(app, options.filter);
    addTableOptions(app, options);
}

void addInspectorOptions(CLI::App& app, Options& options) {
    const Reader input = [&](const std::string& text) { options.inputs.paths.emplace_back(text); };
    addValue(app, "--etdump_path", "FILE", "The ETDump", input)->required();
    addValue(app, "--etrecord_path", "FILE", "The ETRecord, for op_types", input);
    addValue(app, "--program_path", "FILE", "The .pte, which tells more methods apart", input);
    addPath(app, "--debug_buffer_path", "FILE", "The bytes of logged tensors", options.inputs.debugBuffer);
    addChoice<TimeUnit>(app, "--source_time_scale", "What one tick is (default ns)", options.scale.tick);
    addChoice<TimeUnit>(app, "--target_time_scale", "The unit of times (default ms)", options.scale.unit);
    app.add_option("--clock-hz", options.scale.clockHz, "Turns cycles into time")->type_name("N");
    addPath(app, "--tsv_path", "FILE", "Write the table here too", options.output);
    app.add_flag("--compare_results", options.compareResults,
                 "Compare each run's outputs with the references");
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
    addValue(app, "--input", "FILE", "The next tensor of the last --method, as .npy (default made up)",
             [&](const std::string& text) {
                 (record.methods.empty() ? record.methods.emplace_back() : record.methods.back())
                     .inputs.emplace_back(text);
             })
        ->trigger_on_parse();
    addValue(app, "--sizes", "N,N...", "Run at each of these values of the dynamic size",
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
    addValue(app, "--repeat", "N", "The runs that count, of each method (default 20; 1 with --tensors)",
             [&](const std::string& text) { record.repeat = parseBoundedCount(text, 1); });
    addValue(app, "--warm-up", "N", "Runs before those, which do not count (default 3; 0 with --tensors)",
             [&](const std::string& text) { record.warmUp = parseBoundedCount(text, 0); });
    addValue(app, "--threads", "N", "The size of the thread pool (default the runtime's)",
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
    addPath(app, "--weights", "FILE", "The .ptd (default the one beside the program)", record.weights);
    addRecordedRuns(app, record);
    app.add_flag("--progress", record.progressLines, "Print progress as lines, for another program to read");

    RunnerOptions& runner = record.runner;
    app.option_defaults()->group("What runs it");
    addPath(app, "--python", "FILE", "A Python with executorch (default $ETSCOPE_PYTHON, or python3)",
            record.python);
    addPath(app, "--runner", "FILE", "An executor_runner with the tracer, here or on the device",
            runner.path);
    addValue(app, "--ssh", "HOST", "Run it on this host",
             [&](const std::string& text) { runner.sshHost = text; });
    addPath(app, "--ssh-config", "FILE", "For ssh, in place of ~/.ssh/config", runner.sshConfig);
    addValue(app, "--adb", "SERIAL", "Run it on this Android device",
             [&](const std::string& text) { runner.adbSerial = text; });
    app.add_flag("--send-runner", runner.send, "The runner is on this computer: copy it to the device");
    addValue(app, "--remote-dir", "FOLDER",
             "For the device's temporary files (default /tmp or /data/local/tmp)",
             [&](const std::string& text) { runner.remoteFolder = text; });
}

void addCommands(CLI::App& app, Invocation& invocation) {
    Options& options = invocation.options;

    CLI::App& overview = addCommand(app, invocation, overviewCommand, "overview",
                                    "Findings and the costliest rows of each method (the default)");
    addProfileOptions(overview, options);

    CLI::App& report = addCommand(app, invocation, reportCommand, "report", "One report");
    report.add_option("NAME", options.report, "One of the reports below")->type_name("")->required();
    addProfileOptions(report, options);
    addTableOptions(report, options);

    CLI::App& exports = addCommand(app, invocation, exportCommand, "export", "Write the results to files");
    addProfileOptions(exports, options);
    addExportTargets(exports, options.targets);

    CLI::App& sql =
        addCommand(app, invocation, sqlCommand, "sql", "Read-only SQL over the reports and raw_events");
    sql.add_option("QUERY", options.query, "One SELECT; each report is a table, as in op_types")
        ->type_name("")
        ->required();
    addProfileOptions(sql, options);
    addTableOptions(sql, options);

    addCompareOptions(addCommand(app, invocation, compareCommand, "compare", "Two builds, row by row"),
                      options);
    addInspectorOptions(addCommand(app, invocation, inspectorCommand, "inspector",
                                   "The flags, table and TSV of ExecuTorch's inspector_cli"),
                        options);
    addRecordOptions(
        addCommand(app, invocation, recordCommand, "record", "Run a program, and write a bundle"),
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
