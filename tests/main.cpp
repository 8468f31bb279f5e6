#include "tests/support/catch_runner.h"

int main(int argc, char** argv) {
    return etscope::test::runCatch(argc, argv);
}
