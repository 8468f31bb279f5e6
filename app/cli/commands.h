// Each command is a file of its own. They throw Error.
#pragma once

#include "app/cli/console.h"
#include "app/cli/options.h"

namespace etscope {

enum class ExitStatus { Success = 0, LimitPassed = 1, Failure = 2 };

using Command = ExitStatus (*)(const Options&, const Console&);

ExitStatus overviewCommand(const Options& options, const Console& console);
ExitStatus reportCommand(const Options& options, const Console& console);
ExitStatus exportCommand(const Options& options, const Console& console);
ExitStatus sqlCommand(const Options& options, const Console& console);
ExitStatus compareCommand(const Options& options, const Console& console);
ExitStatus recordCommand(const Options& all, const Console& console);
ExitStatus inspectorCommand(const Options& options, const Console& console);

}  // namespace etscope
