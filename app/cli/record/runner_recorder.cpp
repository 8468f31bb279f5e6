// executor_runner takes one method and writes one dump each time that it is started.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/record/failure_causes.h"
#include "app/cli/record/recorders.h"
#include "app/cli/record/target_probe.h"
#include "app/cli/record/whole_files.h"

namespace etscope {
namespace {

constexpr std::string_view kRunner = "executor_runner";

void requireLargestInputs(const PlannedSeries& series) {
    for (std::size_t i = 0; i < series.inputs.size(); ++i) {
        if (const std::optional<ProgramTensorId> id = series.method->inputs[i].tensor) {
            const Shape& largest = series.method->tensors[*id].type.shape;
            if (!std::ranges::equal(series.inputs[i].sizes, largest, {}, {}, &Extent::size)) {
                throw Error(
                    fmt::format("executor_runner takes input {} of {} only at its largest shape, {}; give "
                                "that shape, or record without --runner",
                                i, series.method->name, formatShape(largest)));
            }
        }
    }
}

class RunnerSession {
public:
    RunnerSession(const RecordingJob& job, Target& target) : job_(job), target_(target) {
        const RunnerOptions& options = job.options.runner;
        runner_ = options.path.value().string();
        if (options.send) {
            job.progress.report("Copying the runner", 0);
            runner_ = target.send(runner_, "executor_runner");
            target.run({"chmod", "700", "executor_runner"});
        }
        flags_ = probeRunnerFlags(target, runner_);
        requireFlags();
    }

    void sendProgram() {
        job_.progress.report("Copying the program", 0);
        target_.send(job_.pte, "model.pte");
        if (job_.weights) {
            job_.progress.report("Copying the weights", 0);
            target_.send(*job_.weights, "weights.ptd");
        }
    }

    void record(std::size_t number, Recording& recording) {
        const PlannedSeries& series = job_.plan[number];
        const std::string dump =
            job_.plan.size() == 1 ? "etdump.etdp" : fmt::format("etdump_{}.etdp", number + 1);
        reportSeries(job_, number, 0);
        const ProcessResult result = target_.run(commandFor(number, dump));
        if (!result.succeeded()) {
            throw runFailure(RuntimeKind::Runner, kRunner, series, result);
        }
        // Left to itself it picks the fast cores, and says how many only in its log.
        const auto logged = textsAfter(result.err, "threadpool with num threads = ");
        recording.setup.threads = logged.empty()
                                      ? job_.options.threads
                                      : std::strtoll(std::string(logged.front()).c_str(), nullptr, 10);
        target_.fetch(dump, job_.folder.staged(dump));
        DescribedDump& described = recording.dumps.emplace_back();
        described.series.push_back(series.description);
        readRecordedDump(job_.folder.staged(dump), described, kRunner);
    }

private:
    void requireFlags() const {
        const auto require = [&](bool needed, const std::string& flag, std::string_view release,
                                 const std::string& otherwise) {
            if (needed && !flags_.contains(flag)) {
                throw Error(fmt::format("{} has no --{} option; build it from ExecuTorch {} or later{}",
                                        runner_, flag, release, otherwise));
            }
        };
        require(job_.weights.has_value(), "data_path", "1.1", ", since the weights are in a .ptd file");
        require(job_.options.threads.has_value(), "cpu_threads", "0.6", ", or leave out --threads");
        for (const PlannedSeries& series : job_.plan) {
            require(series.method->name != job_.firstMethod, "method_name", "1.3",
                    fmt::format(", or record only the first method with --method {}", job_.firstMethod));
            require(series.description.inputs.values != InputValues::MadeUp, "inputs", "1.0",
                    ", or record a .pte without --input");
        }
    }

    std::vector<std::string> commandFor(std::size_t number, const std::string& dump) {
        const PlannedSeries& series = job_.plan[number];
        std::vector<std::string> command{
            runner_, "--model_path=model.pte", "--etdump_path=" + dump,
            fmt::format("--num_executions={}", series.description.warmUps + series.description.runs)};
        const auto add = [&](bool wanted, const std::string& flag, const auto& value) {
            if (wanted && flags_.contains(flag)) {
                command.push_back(fmt::format("--{}={}", flag, value));
            }
        };
        // Without the flag, the runner makes up ones of its own.
        std::vector<std::string> inputs;
        for (std::size_t i = 0; flags_.contains("inputs") && i < series.inputs.size(); ++i) {
            const std::string& name = inputs.emplace_back(fmt::format("input_{}_{}.bin", number, i));
            writeFileContent(job_.folder.scratch() / name, series.inputs[i].bytes);
            target_.send(job_.folder.scratch() / name, name);
        }
        add(!inputs.empty(), "inputs", fmt::format("{}", fmt::join(inputs, ",")));
        add(true, "method_name", series.method->name);
        add(job_.weights.has_value(), "data_path", "weights.ptd");
        add(job_.options.threads.has_value(), "cpu_threads", job_.options.threads.value_or(0));
        add(true, "print_output", "none");
        return command;
    }

    const RecordingJob& job_;
    Target& target_;
    std::string runner_;
    std::set<std::string> flags_;
};

}  // namespace

Recording recordWithRunner(const RecordingJob& job) {
    std::ranges::for_each(job.plan, requireLargestInputs);
    const RunnerOptions& options = job.options.runner;
    const std::string_view link = options.sshHost ? " over ssh" : options.adbSerial ? " over adb" : "";
    const std::unique_ptr<Target> target =
        link.empty() ? localTarget(job.folder.scratch(), job.progress) : remoteTarget(options, job.progress);
    RunnerSession session(job, *target);
    Recording recording;
    recording.setup.device = probeDevice(*target);
    recording.setup.runner = fmt::format("{}{}", kRunner, link);
    session.sendProgram();
    for (std::size_t number = 0; number < job.plan.size(); ++number) {
        session.record(number, recording);
    }
    return recording;
}

}  // namespace etscope
