#include "app/cli/console.h"

#include <iostream>

#include <unistd.h>

namespace etscope {

Console Console::standard() {
    return {std::cout, std::cerr, isatty(STDOUT_FILENO) != 0, isatty(STDERR_FILENO) != 0, true};
}

}  // namespace etscope
