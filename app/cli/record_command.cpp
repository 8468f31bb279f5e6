#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/record/process.h"
#include "app/cli/record/recorders.h"
#include "app/cli/record/whole_files.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"

namespace etscope {
namespace {

void checkRecordOptions(const RecordOptions& options) {
    const RunnerOptions& runner = options.runner;
    const bool isRemote = runner.sshHost || runner.adbSerial;
    const auto refuse = [](bool wrong, const char* message) {
        if (wrong) {
            throw Error(message);
        }
    };
    refuse(options.folder.empty(), "-o is empty; give the folder to record into");
    refuse(runner.path == "", "--runner is empty; give the path of an executor_runner");
    refuse(runner.sshHost == "" || runner.adbSerial == "",
           "--ssh or --adb is empty; give the device's host name or serial number");
    refuse(options.python && runner.path, "give either --python or --runner, not both");
    refuse(runner.sshHost && runner.adbSerial, "give either --ssh or --adb, not both");
    refuse(isRemote && !runner.path,
           "--ssh and --adb need --runner, the path of executor_runner on the device");
    refuse(!isRemote && (runner.send || runner.remoteFolder),
           "--send-runner and --remote-dir need --ssh or --adb");
    refuse(runner.sshConfig && !runner.sshHost, "--ssh-config needs --ssh");
    refuse(runner.send && !std::filesystem::is_regular_file(runner.path.value_or("")),
           "with --send-runner, --runner must name a file on this computer; check the path");
    refuse(options.tensors && runner.path,
           "executor_runner cannot log tensors; leave out --tensors, or record without --runner");
    refuse(!options.varied.empty() && options.sizes.empty(), "--vary needs --sizes");
}

Recording recordIntoFolder(const RecordOptions& options, const Progress& progress) try {
    const ProgramFiles files = findProgramFiles(options, progress);
    const std::vector<PlannedSeries> plan = planRuns(files, options, progress);
    RecordingFolder folder(options.folder, files);
    const Program& program = files.program.content;
    std::filesystem::path pte = std::filesystem::absolute(options.program);
    if (program.pte.size() != program.file.size()) {
        pte = folder.scratch() / "model.pte";
        writeFileContent(pte, asText(program.pte));
    }
    const auto weights =
        files.weights ? std::optional(std::filesystem::absolute(*files.weights)) : std::nullopt;
    const RecordingJob job{options, plan, pte, weights, program.methods.front().name, folder, progress};
    Recording recording = options.runner.path ? recordWithRunner(job) : recordWithWheel(job);
    progress.report("Saving", 1);
    folder.commit(recording);
    return recording;
} catch (const std::filesystem::filesystem_error& error) {
    throw Error(
        fmt::format("{}: the recording cannot be written ({}); check permissions and disk space, or choose "
                    "another folder",
                    options.folder.string(), error.code().message()));
}

}  // namespace

ExitStatus recordCommand(const Options& all, const Console& console) {
    const RecordOptions& options = all.record;
    checkRecordOptions(options);
    std::optional<ProgressLine> line(console);
    std::string lastLine;
    Progress progress([&](std::string_view stage, double fraction) {
        if (!options.progressLines) {
            line->progress().report(stage, fraction);
        } else if (std::string text = fmt::format("{:.0f}% {}\n", fraction * 100, stage); text != lastLine) {
            console.out << (lastLine = std::move(text)) << std::flush;
        }
    });
    const CancelOnSignal cancelling(progress);
    try {
        const Recording recording = recordIntoFolder(options, progress);
        line.reset();
        std::int64_t runs = 0;
        for (const DescribedDump& dump : recording.dumps) {
            for (const RunSeries& series : dump.series) {
                runs += series.runs;
            }
        }
        console.out << printable(fmt::format("Recorded {} into {}", formatCount(runs, "run"),
                                             options.folder.string()))
                    << std::endl;
        return ExitStatus::Success;
    } catch (const Cancelled&) {
        line.reset();
        console.err << "etscope-cli: cancelled; nothing was changed" << std::endl;
        return ExitStatus::Failure;
    }
}

}  // namespace etscope
