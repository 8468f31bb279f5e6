#include "model/display/details/details.h"
#include "model/queries/findings/findings.h"
#include "model/queries/runs/run_ends.h"
#include "model/reports/derived/rankings.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

/// As text or as a page, each in a run of the test.
std::string overviewOfFixture(std::string_view name) {
    if (GENERATE(false, true)) {
        const ScratchFolder folder;
        REQUIRE(cli({"export", fixture(name), "--html", folder / "page"}).status == 0);
        return readFile(folder / "page");
    }
    return cli({fixture(name)}).out;
}

TEST_CASE("The overview ranks the operators that an accelerator only counts", "[overview]") {
    const std::string text = overviewOfFixture("dumps/synthetic_qnn.etdp");
    CHECK_THAT(text, holds("is aten_linear_default, at 73.7% of its call") && holds("26.3%") &&
                         !holds("does not report"));
}

TEST_CASE("A short call's only operator does not lead the counted ones, nor does a cold one", "[overview]") {
    ScriptedDevice device;
    for (const std::uint64_t cold : {90'000U, 0U, 0U}) {
        device.delegate(0, 10, {{"tiny:OpId_1 (cycles)", 5}})
            .delegate(1, 1000, {{"relu:OpId_1 (cycles)", 100 + cold}, {"conv:OpId_2 (cycles)", 300}})
            .endRun();
    }
    const auto profile = device.profile();
    CHECK_THAT(findings(*profile, {}, Progress()).at(0).text,
               holds("is conv, at 75.0%") && holds("skew, it is relu."));
    const Table ranking = costliestCounted(*profile, {}, Progress());
    REQUIRE(ranking.rows.size() == 3);
    CHECK(ranking.cell(ranking.rows[0], "op") == Cell("conv"));
    CHECK(ranking.cell(ranking.rows[0], "share_of_call") == Cell(0.75));
    CHECK(ranking.cell(ranking.rows[2], "op") == Cell("tiny"));
}

TEST_CASE("The overview splits Core ML's time by compute unit, as an estimate", "[overview]") {
    CHECK_THAT(
        overviewOfFixture("dumps/synthetic_coreml.etdp"),
        holds("estimate, Core ML spends 59.9% of the median run on the Neural Engine, 29.9% on the CPU."));
}

TEST_CASE("The overview says what an opaque delegate does not report, and lists no module at 0",
          "[overview]") {
    CHECK_THAT(overviewOfFixture("openvino_opaque"), holds("OpenVINO takes") && holds("does not report") &&
                                                         holds("no setting") && !holds("stem.0"));
}

TEST_CASE("No figure of a module inside an opaque call is an exact 0", "[overview]") {
    const CliRun run = cli({"report", "modules", fixture("openvino_opaque")});
    CHECK_THAT(run.out, holds("stem.0") && !holds(" 0 ") && !holds(" 0.0%"));
}

TEST_CASE("The overview gives the load beside the first run", "[overview]") {
    CHECK_THAT(overviewOfFixture("failed_embedding"),
               holds("Loading took 37.9 µs, and the first run 214 µs."));
}

TEST_CASE("Loads that name no method are given together, and a group has its method's", "[overview]") {
    const auto unnamed = ScriptedDevice().load(30).load(40).kernel(0, "add.out", 5).endRun().profile();
    CHECK_THAT(describeLoad(*unnamed, unnamed->runGroups().at(0)), holds("2 loads, taking 70.0 cycles"));
    const auto unloaded = ScriptedDevice().kernel(0, "add.out", 5).endRun().profile();
    CHECK(describeLoad(*unloaded, unloaded->runGroups().at(0)).empty());

    const auto split = openFixtures({"llm_dynamic_forward"});
    split->assign(Assignment::parse("forward:prefill=1,12"));
    CHECK_THAT(describeLoad(*split, split->runGroups().at(1)), holds("Loading took"));
}

TEST_CASE("A failed run is traced to its instruction, operator, module and line", "[overview]") {
    const auto profile = openFixtures({"failed_embedding"});
    CHECK_THAT(reportRows(*profile, "diagnostics").only({{"code", "failed-run"}})["message"],
               holds("It stopped at instruction 1, aten::embedding.out in table, at failing.py:8 (inferred"));
    const Details details =
        describe(*profile, {.method = "forward"}, {.method = "forward", .block = BlockId(2)}, Progress());
    CHECK(details.groups.at(0).facts.at(2).value == "table");
    CHECK(details.frames.at(0).line == 8);
}

TEST_CASE("Runs that failed in different places are told apart", "[overview]") {
    ScriptedDevice device;
    device.kernel(0, "add.out", 5).failRun().kernel(0, "add.out", 5).kernel(1, "div.out", 5).failRun();
    device.failRun().kernel(0, "add.out", 5).failRun();
    CHECK_THAT(reportRows(*device.profile(), "diagnostics").only({{"code", "failed-run"}})["message"],
               holds("Blocks 0,3 stopped at instruction 0, add.out (") &&
                   holds("Block 1 stopped at instruction 1, div.out ("));
}

}  // namespace
}  // namespace etscope::test
