// Shell scripts that stand in for runtimes and for adb. They replay dumps, so no test needs ExecuTorch.
#pragma once

#include <map>

#include "tests/support/files.h"

namespace etscope::test {

/// Those of ExecuTorch 1.3's executor_runner, when it has the tracer.
constexpr std::string_view kRunnerFlags =
    "model_path num_executions etdump_path cpu_threads inputs data_path method_name print_output";

class StandIns {
public:
    /// Its name has all that a shell would trip over.
    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

    /// An executable script, in which `$here` is folder().
    std::string script(std::string_view name, std::string_view body) const;
    /// It keeps its arguments and its working folder, runs `action`, and replays `$dump`. That is three runs
    /// of the asked method of twin_methods, unless `action` sets it.
    std::string runner(std::string_view action = "", std::string_view flags = kRunnerFlags) const;
    /// The same for a Python that runs etscope's script, with three runs of `small`.
    std::string python(std::string_view action = "") const;
    /// `adb` in folder(), for which the one device, `phone`, is this computer.
    void adb() const;

    /// Of every start of the runner but for its help, one on each line.
    std::string runnerArguments() const { return readFile(folder_ / "arguments"); }
    /// A file as the last runtime found it in its working folder.
    std::string seen(std::string_view name) const { return readFile(folder_ / "seen" / name); }

private:
    ScratchFolder scratch_;
    std::filesystem::path folder_ = scratch_ / R"(it's "a" $folder, `with` \all!)";
};

/// Every file below a folder, with its content. A folder has none.
std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder);

}  // namespace etscope::test
