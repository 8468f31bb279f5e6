#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

using Fields = std::vector<std::string>;
constexpr std::uint64_t kCounterPeriod = std::uint64_t{1} << 32U;

}  // namespace

TEST_CASE("a wrapping counter gives exact durations on a continuous timeline", "[clock]") {
    // The wrap falls in a kernel, in an operator of a delegate, in the call's rest, and between runs.
    const std::uint64_t untilWrap = GENERATE(20U, 60U, 85U, 150U);
    ScriptedDevice device(kCounterPeriod - untilWrap, 32);
    for (int run = 0; run < 2; ++run) {
        device.kernel(0, "add.out", 40, 10).delegate(1, 40, {{"a", 30}}).endRun(110);
    }
    const auto profile = device.profile();
    const CsvRows runs = reportRows(*profile, "runs");
    CHECK(runs.column("total_cycles") == Fields{"90", "90"});
    CHECK(runs.column("start_cycles") == Fields{"0", "200"});
    CHECK(reportRows(*profile, "operators").column("per_run_cycles") == Fields{"40", "30", "10", "10"});
    std::vector<Ticks> offsets;
    profile->readOffsets(profile->blocks()[BlockId(0)], offsets);
    CHECK(offsets == std::vector<Ticks>{{10}, {0}, {50}, {50}, {0}});
    CHECK(diagnosticCodes(*profile).contains("timer-wrap"));
}

TEST_CASE("a run longer than the counter's period is measured through its instructions", "[clock]") {
    // From the second start, the run's end reads only a little less than its start.
    const std::uint64_t start = GENERATE(5U, 4'000'000'000U);
    ScriptedDevice device(start, 32);
    for (int instruction = 0; instruction < 5; ++instruction) {
        device.kernel(instruction, "mm.out", 1'500'000'000);
    }
    const auto profile = device.endRun().profile();
    CHECK(reportRows(*profile, "runs").only()["total_cycles"] == "7500000000");
    CHECK_FALSE(diagnosticCodes(*profile).contains("clock-backwards"));
}

TEST_CASE("a wrap is a step back of over half the period", "[clock]") {
    const std::uint64_t start = GENERATE(kCounterPeriod - 1, 3 * kCounterPeriod);
    const std::uint64_t back = GENERATE(std::uint64_t{1}, kCounterPeriod / 2, kCounterPeriod / 2 + 1);
    const auto profile = ScriptedDevice(start).kernel(0, "add.out", -back).endRun().profile();
    const bool wraps = start < kCounterPeriod && back > kCounterPeriod / 2;
    CHECK(diagnosticCodes(*profile).contains("timer-wrap") == wraps);
    CHECK(diagnosticCodes(*profile).contains("clock-backwards") == !wraps);
    CHECK(reportRows(*profile, "runs").only()["total_cycles"] == (wraps ? "2147483647" : "0"));
}

TEST_CASE("a step back on a counter that also wraps adds no turn to the run", "[clock]") {
    ScriptedDevice device(kCounterPeriod - 20, 32);
    device.kernel(0, "add.out", -std::uint64_t{1}).kernel(1, "mul.out", 51).endRun();
    const auto profile = device.profile();
    CHECK(reportRows(*profile, "runs").only()["total_cycles"] == "50");
    CHECK(reportRows(*profile, "events").only({{"event", "native_call_add.out"}})["max_cycles"] == "0");
    CHECK(diagnosticCodes(*profile).contains("timer-wrap"));
    CHECK(diagnosticCodes(*profile).contains("clock-backwards"));
}

TEST_CASE("ticks are doubted on a microcontroller until the user states them", "[clock]") {
    const auto profile = openFixtures({"dumps/synthetic_ethos_u.etdp"});
    CHECK(diagnosticCodes(*profile).contains("tick-assumed"));
    profile->setTimeScale({.tick = TimeUnit::Nanoseconds});
    CHECK_FALSE(diagnosticCodes(*profile).contains("tick-assumed"));
}

TEST_CASE("Ethos-U under Linux is not taken for a microcontroller", "[clock]") {
    DumpWriter writer;
    writer.add({.name = "EthosUBackend::execute()", .instruction = 0, .start = 3, .end = 7});
    writer.add({.name = "DELEGATE_CALL", .instruction = 0, .start = 2, .end = 8});
    writer.add({.name = "Method::execute", .start = 1, .end = 9});
    writer.endBlock();
    const ScratchFolder folder;
    writeFile(folder / "run.etdp", writer.finish());
    const auto profile = openPaths({folder.path()});
    CHECK(reportRows(*profile, "delegates").only()["backend"] == "EthosUBackend");
    CHECK_FALSE(diagnosticCodes(*profile).contains("tick-assumed"));
}

TEST_CASE("a clock that never moves gives no shares", "[clock]") {
    const auto profile = ScriptedDevice(11223344).kernel(0, "add.out", 0).endRun(0).profile();
    CHECK(diagnosticCodes(*profile) == std::set<std::string>{"clock-stopped"});
    CHECK(reportRows(*profile, "operators").column("share") == Fields{"", ""});
}

TEST_CASE("a second dump follows the first on the timeline", "[clock]") {
    Bundle first{.dumps = {ScriptedDevice(9000).kernel(0, "add.out", 50).endRun().dump()}};
    const auto profile = ScriptedDevice(10).kernel(0, "add.out", 70).endRun().profile(std::move(first));
    CHECK(reportRows(*profile, "runs").column("start_cycles") == Fields{"0", "50"});
    CHECK(reportRows(*profile, "methods").only()["mean_cycles"] == "60");
}

TEST_CASE("a log's tick is not lent to another dump in silence", "[clock]") {
    constexpr const char* kLog = "dumps/convnet_portable_console.log";
    CHECK_FALSE(diagnosticCodes(*openFixtures({kLog})).contains("mixed-ticks"));
    CHECK(diagnosticCodes(*openFixtures({kLog, "convnet_portable/etdump.etdp"})).contains("mixed-ticks"));
}

}  // namespace etscope::test
