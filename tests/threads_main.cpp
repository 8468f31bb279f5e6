#include <QCoreApplication>

#include "tests/support/catch_runner.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return etscope::test::runCatch(argc, argv);
}
