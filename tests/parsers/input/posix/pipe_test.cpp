#include <thread>

#include <sys/stat.h>

#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"

namespace etscope::test {

TEST_CASE("A dump can come through a pipe", "[discovery]") {
    const ScratchFolder folder;
    REQUIRE(::mkfifo((folder / "pipe").c_str(), S_IRUSR | S_IWUSR) == 0);
    std::thread writer([&] { writeFile(folder / "pipe", readFile(fixture("convnet_xnnpack/etdump.etdp"))); });
    const Bundle bundle = readBundle({{folder / "pipe"}}, Progress());
    writer.join();
    CHECK(bundle.dumps.at(0).content.blocks.size() == 21);

    writeFile(folder / "dump", dumpOfOneRun(7));
    const Bundle withoutPipe = readBundle({{folder.path()}}, Progress());
    REQUIRE(withoutPipe.dumps.size() == 1);
    CHECK(withoutPipe.dumps[0].content.ends.at(0) - withoutPipe.dumps[0].content.starts.at(0) == 7);
}

}  // namespace etscope::test
