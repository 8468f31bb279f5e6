#include "app/cli/console.h"

#include <fmt/format.h>

namespace etscope {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(const Console& console)
    : console_(console),
      progress_([this](std::string_view stage, double fraction) { show(stage, fraction); }),
      nextUpdate_(std::chrono::steady_clock::now() + std::chrono::milliseconds(300)) {}

ProgressLine::~ProgressLine() {
    if (shown_) {
        console_.err << kClearLine << std::flush;
    }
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
