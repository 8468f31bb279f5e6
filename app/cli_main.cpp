#include <iostream>

#include "app/cli/cli.h"
#include "model/base/heap.h"
#include "model/exports/files/unfinished_path.h"

int main(int argc, char** argv) {
    etscope::growHeapInLargeSteps();
    std::ios::sync_with_stdio(false);
    etscope::removeUnfinishedPathsOnSignals();
    return etscope::runCli({argv + 1, argv + argc}, etscope::Console::standard());
}
