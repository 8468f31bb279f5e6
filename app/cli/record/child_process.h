// What runProcess() needs of the operating system.
#pragma once

#include <memory>

#include "app/cli/record/process.h"

namespace etscope {

/// Kills the process if it is still running.
class ChildProcess {
public:
    virtual ~ChildProcess() = default;

    /// Returns early when there may be output.
    virtual void wait(std::chrono::milliseconds longest) = 0;
    /// Once it has ended, notes in `result` how, or why it could not be started.
    virtual bool hasEnded(ProcessResult& result) = 0;
    /// Appends to `result` some of the output that has arrived. False when none has.
    virtual bool readOutput(ProcessResult& result) = 0;
    virtual void stop() = 0;
};

std::unique_ptr<ChildProcess> startChildProcess(const ProcessRequest& request);

}  // namespace etscope
