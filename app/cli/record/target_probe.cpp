#include "app/cli/record/target_probe.h"

#include <sstream>

#include <fmt/format.h>

#include "app/cli/record/failure_causes.h"
#include "model/base/text/escape.h"

namespace etscope {

std::string probeDevice(Target& target) {
    // Android, a board with a device tree, a PC and a Mac each tell it in their own way.
    const std::string script =
        R"sh(echo "system=$(uname -sm)"; echo "model=$(getprop ro.product.model)"; )sh"
        R"sh(echo "model=$(tr -d '\000' </proc/device-tree/model)"; )sh"
        R"sh(echo "model=$(sed -n 's/^model name[^:]*: *//p' /proc/cpuinfo | head -n 1)"; )sh"
        R"sh(echo "model=$(sysctl -n machdep.cpu.brand_string)")sh";
    const std::string answer = target.run({"sh", "-c", script}).out;
    const auto first = [&](std::string_view key) {
        for (const std::string_view text : textsAfter(answer, key)) {
            if (!text.empty()) {
                return shortened(validUtf8(text), 100);
            }
        }
        return std::string();
    };
    const std::string model = first("model=");
    return model.empty() ? first("system=") : fmt::format("{} ({})", model, first("system="));
}

std::set<std::string> probeRunnerFlags(Target& target, const std::string& runner) {
    // gflags ends with status 1 after its help.
    const ProcessResult help = target.run({runner, "--help"});
    if (!help.startFailure.empty()) {
        throw Error(
            fmt::format("{} cannot be started on {} ({}); give --runner the path of an executor_runner that "
                        "is built for it, or add --send-runner to copy one to a device",
                        runner, target.name(), help.startFailure));
    }
    std::set<std::string> flags;
    std::istringstream lines(help.out + help.err);
    for (std::string line, word; std::getline(lines, line);) {
        if (std::istringstream(line) >> word && word.starts_with('-')) {
            flags.insert(word.substr(std::min(word.find_first_not_of('-'), word.size())));
        }
    }
    if (!flags.contains("model_path") || !flags.contains("num_executions")) {
        const std::string said = lastLineOf(help.err);
        throw Error(
            fmt::format("{} is not an executor_runner from ExecuTorch 0.6 or later, since its help lacks "
                        "--model_path or --num_executions{}; build one with the CMake preset profiling",
                        runner, said.empty() ? "" : " (" + said + ")"));
    }
    if (!flags.contains("etdump_path")) {
        throw Error(
            fmt::format("{} was built without the event tracer; build it with the CMake preset profiling, or "
                        "with -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON",
                        runner));
    }
    return flags;
}

}  // namespace etscope
