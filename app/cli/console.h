// The terminal: its streams, and a progress line.
#pragma once

#include <chrono>
#include <mutex>
#include <ostream>

#include "model/base/progress.h"

namespace etscope {

struct Console {
    std::ostream& out;
    std::ostream& err;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
    /// The process ends with the command, which is not so in tests.
    bool endsWithProcess = false;

    static Console standard();
};

/// While it lives, work that takes long shows its progress on a terminal.
class ProgressLine {
public:
    explicit ProgressLine(const Console& console);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    const Progress& progress() const { return progress_; }

private:
    void show(std::string_view stage, double fraction);

    const Console& console_;
    Progress progress_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point nextUpdate_;
    bool shown_ = false;
};

}  // namespace etscope
