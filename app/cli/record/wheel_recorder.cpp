#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/record/failure_causes.h"
#include "app/cli/record/recorders.h"
#include "app/cli/record/target_probe.h"
#include "app/cli/record/tensor_buffer.h"
#include "app/cli/record/wheel_script.h"
#include "app/cli/record/whole_files.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"

namespace etscope {
namespace {

constexpr std::string_view kWheel = "the executorch wheel";
constexpr std::string_view kWheelDump = "etdump.etdp";
constexpr std::string_view kWheelBuffer = "debug_buffer.bin";
/// The script's exit status when it cannot import the wheel.
constexpr int kUnusablePython = 3;
constexpr std::int64_t kLargestBuffer = std::int64_t{4} << 30;

std::string chosenPython(const RecordOptions& options) {
    const char* fromEnvironment = std::getenv("ETSCOPE_PYTHON");
    if (options.python) {
        return options.python->string();
    }
    return fromEnvironment != nullptr && *fromEnvironment != '\0' ? fromEnvironment : usualPython();
}

/// Writes the inputs' files, and gives the series as the script reads them.
std::string writeSeriesForScript(const RecordingJob& job) {
    std::vector<std::string> all;
    for (const PlannedSeries& series : job.plan) {
        std::vector<std::string> inputs;
        for (const PlannedInput& input : series.inputs) {
            const std::string file = fmt::format("input_{}_{}.bin", all.size(), inputs.size());
            writeFileContent(job.folder.scratch() / file, input.bytes);
            inputs.push_back(
                fmt::format(R"({{"kind":"{}","text":{},"dtype":"{}","sizes":[{}],"order":[{}],"file":"{}"}})",
                            input.kind, jsonString(input.text), input.dtype, fmt::join(input.sizes, ","),
                            fmt::join(std::vector<int>(input.order.begin(), input.order.end()), ","), file));
        }
        all.push_back(
            fmt::format(R"({{"method":{},"runs":{},"inputs":[{}]}})", jsonString(series.method->name),
                        series.description.warmUps + series.description.runs, fmt::join(inputs, ",")));
    }
    return fmt::format("[{}]", fmt::join(all, ","));
}

bool needsLlmKernels(const std::vector<PlannedSeries>& plan) {
    return std::ranges::any_of(plan, [](const PlannedSeries& series) {
        return std::ranges::any_of(series.method->instructions,
                                   [](const Instruction& step) { return step.op.starts_with("llama::"); });
    });
}

class WheelRun {
public:
    explicit WheelRun(const RecordingJob& job)
        : job_(job), python_(chosenPython(job.options)), seriesText_(writeSeriesForScript(job)) {
        writeFileContent(script_, kWheelScript);
    }

    /// False if the debug buffer was too small.
    bool run(std::int64_t bufferBytes) {
        if (bufferBytes > kLargestBuffer) {
            throw Error(
                fmt::format("the logged tensors would take {}, and the limit is 4 GiB; lower --repeat, or "
                            "choose one --method",
                            formatBytes(bufferBytes)));
        }
        const std::filesystem::path jobFile = job_.folder.scratch() / "job.json";
        writeFileContent(
            jobFile, fmt::format(R"({{"threads":{},"buffer_bytes":{},"llm_kernels":{},"series":{}}})",
                                 job_.options.threads.value_or(0), bufferBytes, needsLlmKernels(job_.plan),
                                 seriesText_));
        ProcessRequest request;
        request.command = {python_,
                           script_.string(),
                           jobFile.string(),
                           job_.pte.string(),
                           job_.folder.staged(kWheelDump).string(),
                           bufferBytes > 0 ? job_.folder.staged(kWheelBuffer).string() : ""};
        if (job_.weights) {
            request.command.push_back(job_.weights->string());
        }
        request.onLine = [this](std::string_view line) { hear(line); };
        job_.progress.report("Starting Python", 0);
        const ProcessResult result = runProcess(request, job_.progress);
        if (bufferBytes > 0 && result.signal != 0 && result.err.find("to debug buffer") != result.err.npos) {
            return false;
        }
        requireSuccess(result);
        return true;
    }

    const RecordingSetup& setup() const { return setup_; }

private:
    void hear(std::string_view line) {
        const std::string_view what = line.substr(0, line.find(' '));
        const std::string value(line.substr(std::min(what.size() + 1, line.size())));
        const std::int64_t number = std::strtoll(value.c_str(), nullptr, 10);
        if (what == "etscope-release") {
            setup_.release = value;
        } else if (what == "etscope-threads") {
            setup_.threads = number;
        } else if (what == "etscope-series" && number >= 0 && number < std::ssize(job_.plan)) {
            current_ = static_cast<std::size_t>(number);
            reportSeries(job_, current_, 0);
        } else if (what == "etscope-done") {
            reportSeries(job_, current_, number);
        }
    }

    void requireSuccess(const ProcessResult& result) const {
        constexpr std::string_view kRemedy =
            "run pip install \"executorch>=1.6\" there, or name another Python with --python";
        if (!result.startFailure.empty()) {
            throw Error(
                fmt::format("{} cannot be started ({}); name a Python that has executorch with --python",
                            python_, result.startFailure));
        }
        if (result.status == kUnusablePython || !setup_.threads) {
            const std::string cause = lastLineOf(result.err);
            throw Error(fmt::format("{} has no usable executorch package{}; {}", python_,
                                    cause.empty() ? "" : " (" + cause + ")", kRemedy));
        }
        if (!result.succeeded()) {
            throw runFailure(RuntimeKind::Wheel, kWheel, job_.plan[current_], result);
        }
    }

    const RecordingJob& job_;
    const std::string python_;
    const std::string seriesText_;
    const std::filesystem::path script_ = job_.folder.scratch() / "run_with_wheel.py";
    RecordingSetup setup_{.runner = std::string(kWheel)};
    std::size_t current_ = 0;
};

}  // namespace

Recording recordWithWheel(const RecordingJob& job) {
    // Loops, and delegates that log their own tensors, need more than the program shows.
    constexpr std::int64_t kGrowth = 4;
    std::int64_t bufferBytes = job.options.tensors ? bufferBytesFor(job.plan) : 0;
    WheelRun wheel(job);
    while (!wheel.run(bufferBytes)) {
        bufferBytes *= kGrowth;
    }
    Recording recording;
    recording.setup = wheel.setup();
    recording.setup.device = probeDevice(*localTarget(job.folder.scratch(), job.progress));
    DescribedDump& described = recording.dumps.emplace_back();
    std::ranges::transform(job.plan, std::back_inserter(described.series), &PlannedSeries::description);
    const Dump dump = readRecordedDump(job.folder.staged(kWheelDump), described, kWheel);
    if (const std::filesystem::path buffer = job.folder.staged(kWheelBuffer);
        job.options.tensors && !dump.logged.cutShort) {
        std::filesystem::resize_file(buffer, std::min(usedBufferBytes(dump), bufferBytes));
    }
    return recording;
}

}  // namespace etscope
