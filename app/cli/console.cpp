#include "app/cli/console.h"

#include <atomic>
#include <csignal>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

namespace etscope {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

/// A signal handler has no other way to reach the work.
std::atomic<Progress*> interruptible = nullptr;

void onInterrupt(int signal) {
    std::signal(signal, SIG_DFL);
    if (Progress* progress = interruptible) {
        progress->cancel();
    }
}

}  // namespace

Console Console::standard() {
    return {std::cout, std::cerr, isatty(STDOUT_FILENO) != 0, isatty(STDERR_FILENO) != 0};
}

ProgressLine::ProgressLine(const Console& console)
    : console_(console),
      progress_([this](std::string_view stage, double fraction) { show(stage, fraction); }),
      nextUpdate_(std::chrono::steady_clock::now() + std::chrono::milliseconds(300)) {}

ProgressLine::~ProgressLine() {
    if (interruptible == &progress_) {
        std::signal(SIGINT, SIG_DFL);
        interruptible = nullptr;
    }
    if (shown_) {
        console_.err << kClearLine << std::flush;
    }
}

void ProgressLine::cancelOnInterrupt() {
    interruptible = &progress_;
    std::signal(SIGINT, onInterrupt);
}

void ProgressLine::show(std::string_view stage, double fraction) {
    if (!console_.errIsTerminal) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    if (const auto now = std::chrono::steady_clock::now(); now >= nextUpdate_) {
        console_.err << fmt::format("{}{}: {:.0f}%", kClearLine, stage, fraction * 100) << std::flush;
        nextUpdate_ = now + std::chrono::milliseconds(100);
        shown_ = true;
    }
}

}  // namespace etscope
