#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace etscope::bench {

using Milliseconds = std::chrono::duration<double, std::milli>;
using CommandLine = std::vector<std::string>;

struct Usage {
    Milliseconds time{};
    /// The peak resident set, mapped input included.
    double megabytes = 0;
};

enum class Output { Shown, Dropped };

/// Throws when the command fails.
Usage runOnce(const CommandLine& command, Output output);

/// The medians of `repeats` rounds. The commands take turns, so that a busy moment affects all alike.
std::vector<Usage> medians(const std::vector<CommandLine>& commands, int repeats);

/// Runs `work` in a copy of this process, whose memory then does not count towards later children.
void runApart(const std::function<void()>& work);

}  // namespace etscope::bench
