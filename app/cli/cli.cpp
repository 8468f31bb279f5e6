#include "app/cli/cli.h"

#include <new>

#include "app/cli/arguments.h"
#include "app/cli/flag_wording.h"
#include "model/base/text/escape.h"

namespace etscope {

int runCli(std::vector<std::string> arguments, const Console& console) {
    const auto fail = [&](std::string_view message) {
        console.err << "etscope-cli: " << printable(message) << '\n';
        return ExitStatus::Failure;
    };
    ExitStatus status = ExitStatus::Success;
    try {
        if (const std::optional<Invocation> invocation = parseArguments(std::move(arguments), console.out)) {
            status = invocation->command(invocation->options, console);
        }
        if (!console.out.flush()) {
            status = fail("standard output cannot be written; free some disk space, or write elsewhere");
        }
    } catch (const std::bad_alloc&) {
        status = fail("out of memory; open fewer or smaller dumps");
    } catch (const std::exception& error) {
        status = fail(messageOf(error, flagWording));
    }
    return static_cast<int>(status);
}

}  // namespace etscope
