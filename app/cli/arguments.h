#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "app/cli/commands.h"

namespace etscope {

struct Invocation {
    Command command = nullptr;
    Options options;
};

/// Absent when the arguments asked for help or the version, which is then written to `out`. Throws Error.
std::optional<Invocation> parseArguments(std::vector<std::string> arguments, std::ostream& out);

}  // namespace etscope
