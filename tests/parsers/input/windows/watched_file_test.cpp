#include "parsers/input/storage/watched_file.h"

#include <fstream>

#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope::test {

TEST_CASE("Nobody can write to a file until its mapping goes", "[input]") {
    const ScratchFolder folder;
    const TestPath path = folder / "file";
    writeFile(path, "earlier");
    SharedBytes mapped = std::make_shared<WatchedFile>(path)->map(OpenFile::existing(path));
    CHECK_FALSE(std::ofstream(path, std::ios::in).is_open());
    CHECK(asText(mapped.bytes) == "earlier");
    CHECK_NOTHROW(mapped.source->requireUnchanged());
    mapped.owner.reset();
    writeFile(path, "later");
    CHECK_THROWS_WITH(mapped.source->requireUnchanged(), holds("the file changed"));
}

TEST_CASE("A file that is being written is copied", "[input]") {
    const ScratchFolder folder;
    const TestPath path = folder / "file";
    std::ofstream writer(path);
    writer << "earlier" << std::flush;
    const SharedBytes copy = std::make_shared<WatchedFile>(path)->map(OpenFile::existing(path));
    writer.seekp(0) << "a good deal later" << std::flush;
    CHECK(asText(copy.bytes) == "earlier");
    CHECK_THROWS_WITH(copy.source->requireUnchanged(), holds("the file changed"));
}

}  // namespace etscope::test
