#include "model/exports/files/staged_file.h"

#include "model/exports/exports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

std::ptrdiff_t entriesIn(const ScratchFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

}  // namespace

TEST_CASE("a write that fails leaves the earlier file whole", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "out.csv", "earlier");
    const auto failHalfway = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
    CHECK_THROWS_WITH(writeFileWhole(folder / "out.csv", failHalfway), holds("out.csv: cannot be written"));
    CHECK(readFile(folder / "out.csv") == "earlier");
    CHECK(entriesIn(folder) == 1);
}

TEST_CASE("writing through a link replaces the file that it points to", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "real", "earlier");
    std::filesystem::create_symlink("real", folder / "link");
    writeFileWhole(folder / "link", [](std::ostream& out) { out << "later"; });
    CHECK(readFile(folder / "real") == "later");
    CHECK(std::filesystem::is_symlink(folder / "link"));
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
    CHECK(entriesIn(folder) == 1);
}

}  // namespace etscope::test
