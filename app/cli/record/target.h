// A computer that programs run on, and how files get there and back. What it can run is target_probe.h's
// business.
#pragma once

#include <memory>

#include "app/cli/record/process.h"
#include "app/cli/record/record_options.h"

namespace etscope {

/// It has a working folder, which goes with it. Members throw Error when it cannot be reached, and Cancelled.
class Target {
public:
    virtual ~Target() = default;

    /// For messages: `this computer`.
    virtual std::string name() const = 0;
    /// Puts a file into the working folder, and gives a path by which run() finds it as a program.
    virtual std::string send(const std::filesystem::path& file, const std::string& name) = 0;
    /// Copies a file out of the working folder, if it is there.
    virtual void fetch(const std::string& name, const std::filesystem::path& file) = 0;
    /// Runs in the working folder. A relative path to the program starts from where the user would stand.
    virtual ProcessResult run(std::vector<std::string> command) = 0;
};

/// `progress` must outlive the target.
std::unique_ptr<Target> localTarget(const std::filesystem::path& scratch, const Progress& progress);
std::unique_ptr<Target> remoteTarget(const RunnerOptions& options, const Progress& progress);

/// One word of a POSIX shell, whatever it holds.
std::string shellWord(std::string_view text);

}  // namespace etscope
