#include <iostream>

#include "app/cli/cli.h"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return etscope::runCli({argv + 1, argv + argc}, etscope::Console::standard());
}
