// What a target is, and what its runner can do. This only asks, and moves no files.
#pragma once

#include <set>

#include "app/cli/record/target.h"

namespace etscope {

/// `Pixel 8 (Linux aarch64)`, or as much of it as the target tells. Never the host's name, since reports are
/// passed on.
std::string probeDevice(Target& target);

/// The flags that the runner's help lists, without dashes; it refuses any other. Throws Error unless it is an
/// executor_runner that can write a dump.
std::set<std::string> probeRunnerFlags(Target& target, const std::string& runner);

}  // namespace etscope
