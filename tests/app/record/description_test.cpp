// What a description adds to the reports, once its folder is open.
#include "parsers/recording/description.h"

#include "tests/app/record/record_run.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

TestPath sizesRecording() {
    return fixture("recordings/sizes");
}

void copySizesRecording(const ScratchFolder& folder, std::string_view from, std::string_view to) {
    std::filesystem::copy(sizesRecording() / "etdump.etdp", folder / "renamed.bin");
    writeFile(folder / "about.txt", replacedAll(readFile(sizesRecording() / "recording.json"), from, to));
}

TEST_CASE("Warm-up is listed, and no figure counts it", "[record]") {
    const auto profile = openPaths({sizesRecording(), fixture("llm_dynamic_forward/model.pte")});
    const CsvRows runs = reportRows(*profile, "runs");
    CHECK(runs.column("kind") ==
          Words{"load", "warm-up", "run", "run", "run", "warm-up", "run", "run", "run"});
    const CsvRows counted = runs.where({{"method", "forward:size=4"}, {"kind", "run"}});
    const CsvRow method = reportRows(*profile, "methods").only({{"method", "forward:size=4"}});
    CHECK(method["runs"] == "3");
    CHECK(method.number("mean_ms") == Approx(counted.total("total_ms") / 3));
    CHECK(reportRows(*profile, "events")
              .only({{"method", "forward:size=4"}, {"event", "Method::execute"}})["count"] == "3");
    // The first counted run at size 32 was slow, but it was not cold.
    CHECK_FALSE(diagnosticCodes(*profile).contains("cold-first-run"));
}

TEST_CASE("The overview, the page and a session tell how the runs were recorded", "[record]") {
    const ScratchFolder folder;
    REQUIRE(cli({"export", sizesRecording(), "--session", folder / "s.etscope", "--html", folder / "p.html"})
                .status == 0);
    for (const std::string& text :
         {cli({sizesRecording()}).out, cli({folder / "s.etscope"}).out, readFile(folder / "p.html")}) {
        CHECK_THAT(text,
                   holds("Recorded on AMD EPYC (Linux x86_64) with the executorch wheel 1.6.0 and 1 thread, "
                         "after 1 warm-up run. Inputs: 1x32 int64, 32 int64, with made-up values."));
        CHECK_THAT(text, holds("Median run time of forward at each input size"));
        CHECK_THAT(text, holds("the first run 3.75 ms, as warm-up"));
    }
}

TEST_CASE("A description finds its dump under any name, and its text stays text", "[record]") {
    const ScratchFolder folder;
    copySizesRecording(folder, "AMD EPYC", R"(<b>\u001b[2J)");
    CHECK(recordedRows(folder.path()).column("size") == Words{"4", "32"});
    CHECK_THAT(cli({folder.path()}).out, holds(R"(<b>\x1b[2J)"));
    const ScratchFolder page;
    cli({"export", folder.path(), "--html", page / "p.html"});
    CHECK_THAT(readFile(page / "p.html"), holds("Recorded on &#60;b&#62;"));
}

TEST_CASE("A description that is stale or damaged is not used, and stops nothing", "[record]") {
    const auto check = [](std::string_view from, std::string_view to, const std::string& code) {
        const ScratchFolder folder;
        copySizesRecording(folder, from, to);
        const auto profile = openPaths({folder.path()});
        INFO(to);
        CHECK(diagnosticCodes(*profile).contains(code));
        CHECK(reportRows(*profile, "recording").empty());
        CHECK(reportRows(*profile, "methods").total("runs") == 8);
    };
    check(R"("fingerprint": "1)", R"("fingerprint": "2)", "description-unused");
    check(R"("runs": 3)", R"("runs": 4)", "description-unused");
    check(R"("runs": 3)", R"("runs": -1)", "file-skipped");
    check(R"("etscope_recording": 1)", R"("etscope_recording": 2)", "file-skipped");
    check(R"("series": [)", R"("series": )", "file-skipped");
}

TEST_CASE("A description reads back as it was written, and a truncated one is refused", "[record]") {
    Recording recording = parseRecordingDescription(asBytes(readFile(sizesRecording() / "recording.json")));
    recording.setup = {.device = "a \"board\"\n", .runner = "executor_runner"};
    const std::string text = recordingDescriptionText(recording);
    CHECK(parseRecordingDescription(asBytes(text)) == recording);
    for (std::size_t length = 0; length < text.rfind('}'); ++length) {
        CHECK_THROWS_AS(parseRecordingDescription(asBytes(text).first(length)), FormatError);
    }
}

TEST_CASE("A comparison tells how its sides were recorded, and warns when that differs", "[record]") {
    const auto against = [](const std::string& other) {
        return cli({"compare", "methods", "--base", sizesRecording(), "--new", other});
    };
    const CliRun same = against(sizesRecording());
    CHECK_THAT(same.out, holds("Both builds were recorded on AMD EPYC"));
    CHECK_THAT(same.out, holds("Inputs of forward:size=4: 1x4 int64, 4 int64, with made-up values."));
    CHECK_THAT(same.err, !holds("different-setups"));

    const ScratchFolder folder;
    copySizesRecording(folder, R"("threads": 1)", R"("threads": 8)");
    const CliRun other = against(folder.path());
    CHECK_THAT(other.out, holds("The new build was recorded on AMD EPYC (Linux x86_64) with the executorch "
                                "wheel 1.6.0 and 8 threads."));
    CHECK_THAT(other.err, holds("differ in their number of threads, so"));
}

TEST_CASE("Outputs of made-up inputs are not held against a test case's", "[record]") {
    LEAVE_OUT_ON_WINDOWS("its runtime is a shell script");
    const StandIns standIns;
    const std::string python = standIns.python(
        R"(dump=$fixtures/tensors_fp32/etdump.etdp; cat "$fixtures/tensors_fp32/debug_buffer.bin" >"$5")");
    requireRecorded(recordInto(standIns / "out", {"--python", python, "--tensors", "--warm-up", "0"},
                               fixture("tensors_fp32/model.bpte")));
    CHECK(recordedRows(standIns / "out", "accuracy").size() == 2);
    const std::filesystem::path description = standIns / "out/recording.json";
    writeFile(description, replacedAll(readFile(description), "test-case", "made-up"));
    CHECK(recordedRows(standIns / "out", "accuracy").empty());
}

}  // namespace
}  // namespace etscope::test
