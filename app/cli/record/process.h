// Starting other programs, and signals. Nothing else in a recording depends on the operating system.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/base/progress.h"

namespace etscope {

struct ProcessRequest {
    /// No shell reads it. A first word without a slash is looked for on PATH.
    std::vector<std::string> command;
    /// Where it runs; empty for here.
    std::filesystem::path folder;
    /// Its standard input; empty for none.
    std::filesystem::path input;
    /// Gets each line of its standard output as it comes.
    std::function<void(std::string_view)> onLine;
    /// It is killed after this long.
    std::optional<std::chrono::seconds> limit;
};

struct ProcessResult {
    /// Why it could not be started. Empty if it was.
    std::string startFailure;
    int status = 0;
    /// The signal that ended it, or 0. A crash on Windows gets the number that it would have on Linux.
    int signal = 0;
    std::string out;
    std::string err;

    bool succeeded() const { return startFailure.empty() && status == 0 && signal == 0; }
};

/// Waits for it to end. When `progress` is cancelled, kills it and throws Cancelled.
ProcessResult runProcess(const ProcessRequest& request, const Progress& progress);

/// The name under which a virtual environment puts its Python on PATH.
std::string usualPython();

/// `Segmentation fault`.
std::string signalDescription(int signal);

/// While it lives, a signal that would end this process cancels `progress`, so that the work can clean up
/// after itself. The signal takes its usual effect when this goes, except on Windows.
class CancelOnSignal {
public:
    explicit CancelOnSignal(Progress& progress);
    ~CancelOnSignal();
    CancelOnSignal(const CancelOnSignal&) = delete;
    CancelOnSignal& operator=(const CancelOnSignal&) = delete;

private:
    std::vector<std::function<void()>> restorers_;
};

}  // namespace etscope
