#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "app/cli/cli.h"

namespace etscope::test {

struct CliRun {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs etscope-cli within this process.
inline CliRun cli(std::vector<std::string> arguments, bool onTerminal = false) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = runCli(std::move(arguments), {out, err, onTerminal});
    return {status, out.str(), err.str()};
}

}  // namespace etscope::test
