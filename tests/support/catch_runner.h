#pragma once

namespace etscope::test {

/// Runs the test cases that the command line selects. Its own file, since Catch2 2 is slow to compile.
int runCatch(int argc, char** argv);

}  // namespace etscope::test
