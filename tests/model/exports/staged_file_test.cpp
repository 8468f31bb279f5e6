#include "model/exports/files/staged_file.h"

#include "model/exports/exports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {

TEST_CASE("a write that fails leaves the earlier file whole", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "out.csv", "earlier");
    const auto failHalfway = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
    CHECK_THROWS_WITH(writeFileWhole(folder / "out.csv", failHalfway), holds("out.csv: cannot be written"));
    CHECK(readFile(folder / "out.csv") == "earlier");
    CHECK(folder.entryCount() == 1);
}

TEST_CASE("a cancelled export replaces no file", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "methods.csv", "earlier");
    const Progress cancelHalfway([](std::string_view, double fraction) {
        if (fraction > 0.5) {
            throw Cancelled();
        }
    });
    CHECK_THROWS_AS(exportCsv(*openFixtures({"control_flow"}), {}, folder.path(), cancelHalfway), Cancelled);
    CHECK(readFile(folder / "methods.csv") == "earlier");
    CHECK(folder.entryCount() == 1);
}

}  // namespace etscope::test
