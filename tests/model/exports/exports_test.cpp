#include "model/exports/exports.h"

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

using Exporter = decltype(&exportTrace);

std::string exportedText(Exporter write, const Profile& profile, const Filter& filter = {}) {
    const ScratchFolder folder;
    write(profile, filter, folder / "out", Progress());
    return readFile(folder / "out");
}

/// The slices of a trace as the table `slice`, read by SQLite's JSON parser. Times are whole nanoseconds.
Database slicesOfTrace(const std::string& trace) {
    Database database;
    database
        .prepare(
            "CREATE TABLE slice AS SELECT value ->> 'name' AS name, value ->> 'cat' AS cat,"
            " value ->> 'tid' AS tid, round(1000 * (value ->> 'ts')) AS start,"
            " round(1000 * (value ->> 'ts')) + round(1000 * (value ->> 'dur')) AS stop,"
            " value ->> '$.args.module' AS module, value ->> '$.args.attribution' AS attribution"
            " FROM json_each(?, '$.traceEvents') WHERE value ->> 'ph' = 'X'")
        .run(trace);
    return database;
}

std::int64_t countOfSlices(const Database& slices, const std::string& from) {
    Statement count = slices.query("SELECT count(*) FROM " + from);
    count.next();
    return count.get<std::int64_t>(0);
}

TEST_CASE("A trace has each chosen run, with its operators and their modules inside", "[exports]") {
    const Database slices = slicesOfTrace(
        exportedText(exportTrace, *openFixtures({"convnet_xnnpack"}), {.runs = BlockSet::parse("1-3")}));
    CHECK(countOfSlices(slices, "slice WHERE name = 'forward'") == 3);
    CHECK(countOfSlices(slices, "slice WHERE name = 'forward' AND stop - start = 4040592") == 1);
    CHECK(countOfSlices(slices,
                        "slice op JOIN slice run USING (tid) WHERE run.name = 'forward' AND"
                        " op.module = 'blocks.6.conv' AND op.attribution = 'inferred' AND"
                        " op.start >= run.start AND op.stop <= run.stop") == 3);
}

TEST_CASE("The slices of one thread nest, on any clock", "[exports]") {
    const auto profile =
        openFixtures({GENERATE("convnet_vulkan", "delegate_map", "dumps/synthetic_ethos_u.etdp",
                               "dumps/formula_names.etdp", "dumps/export_modules_only_failed_run.etdp")});
    profile->setTimeScale({.clockHz = 3.3e9});
    const Database slices = slicesOfTrace(exportedText(exportTrace, *profile));
    CHECK(countOfSlices(slices, "slice") > 1);
    CHECK(countOfSlices(slices,
                        "slice a JOIN slice b USING (tid)"
                        " WHERE a.start < b.start AND b.start < a.stop AND a.stop < b.stop") == 0);
}

TEST_CASE("A page shows names as text, and stays small", "[exports]") {
    ScriptedDevice device;
    const std::string name = "<script>alert(\"&\")</script>" + std::string(5000, 'x');
    for (int run = 0; run < 400; ++run) {
        for (int kernel = 0; kernel < 40; ++kernel) {
            device.kernel(kernel, name, 100 + run);
        }
        device.endRun();
    }
    const std::string page = exportedText(exportHtml, *device.profile());
    CHECK(page.size() < 30'000);
    CHECK_THAT(page, holds("&#60;script&#62;alert(&#34;&#38;") && !holds("<script") && !holds("http:") &&
                         holds("Showing 25 of 41 rows") && holds("<svg"));
}

TEST_CASE("A page works without a dump, and says how it was filtered", "[exports]") {
    CHECK_THAT(exportedText(exportHtml, *openFixtures({"convnet_xnnpack/model.pte"})),
               holds("aten::cumsum.out") && !holds("<svg"));
    CHECK_THAT(exportedText(exportHtml, *openFixtures({"convnet_xnnpack"}), {.skip = 1, .text = "cumsum"}),
               holds("19 runs") && holds("Only rows with the words cumsum"));
}

TEST_CASE("A page does not call a run that was timed whole overhead", "[exports]") {
    CHECK_THAT(exportedText(exportHtml, *openFixtures({"dumps/convnet_portable_whole_runs_only.etdp"})),
               holds("Run by run") && !holds("Where the mean run goes"));
}

TEST_CASE("A long module tree loses its idle modules, not its last ones", "[exports]") {
    CHECK_THAT(exportedText(exportHtml, *openFixtures({"convnet_xnnpack"})),
               holds("Showing 40 of") && holds(">head</td>") && holds(">stem</td>"));
}

TEST_CASE("No export harms an input, or an earlier file when it is cancelled", "[exports]") {
    const Exporter write = GENERATE(&exportTrace, &exportHtml, &saveSession);
    const ScratchFolder folder;
    const std::string dump = readFile(fixture("twin_methods/etdump.etdp"));
    writeFile(folder / "dump", dump);
    const auto profile = openPaths({folder / "dump"});
    CHECK_THROWS_WITH(write(*profile, {}, folder / "dump", Progress()), holds("is one of the input files"));
    CHECK(readFile(folder / "dump") == dump);

    writeFile(folder / "out", "earlier");
    Progress progress([&](std::string_view /*stage*/, double /*fraction*/) { progress.cancel(); });
    CHECK_THROWS_AS(write(*profile, {}, folder / "out", progress), Cancelled);
    CHECK(readFile(folder / "out") == "earlier");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("A session is an input too", "[exports]") {
    const ScratchFolder folder;
    REQUIRE(cli({"export", fixture("twin_methods"), "--session", folder / "saved"}).status == 0);
    for (const char* option : {"--session", "--html", "--trace"}) {
        CHECK_THAT(cli({"export", folder / "saved", option, folder / "saved"}).err,
                   holds("is one of the input files"));
    }
    // The window saves its assignments back into the session that it opened.
    const auto profile = openPaths({folder / "saved"});
    profile->assign(Assignment::parse("small=2"));
    saveSession(*profile, {}, folder / "saved", Progress());
    CHECK(reportRows(*openPaths({folder / "saved"}), "runs").only({{"match", "assigned"}})["block"] == "2");
}

}  // namespace
}  // namespace etscope::test
