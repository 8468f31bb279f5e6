#pragma once

#include <string>
#include <vector>

#include "app/cli/console.h"

namespace etscope {

/// All of etscope-cli. `arguments` leave out the program's name. Returns the exit status.
int runCli(std::vector<std::string> arguments, const Console& console);

}  // namespace etscope
