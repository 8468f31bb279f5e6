#include <algorithm>

#include "model/base/error.h"
#include "model/queries/compare/rank_test.h"
#include "model/records/operators/operator_family.h"
#include "model/reports/compare/comparison_table.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

CliRun compareCli(const std::string& level, std::string_view base, std::string_view next,
                  const std::vector<std::string>& options = {"--format", "csv"}) {
    std::vector<std::string> arguments{"compare", level, "--base", fixture(base), "--new", fixture(next)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return cli(arguments);
}

/// Run `i` has `kernels` kernels of `ticks + i * step` each.
std::unique_ptr<Profile> steadyRuns(int runs, std::uint64_t ticks, std::uint64_t step = 1, int kernels = 1) {
    ScriptedDevice device;
    for (int run = 0; run < runs; ++run) {
        for (int kernel = 0; kernel < kernels; ++kernel) {
            device.kernel(kernel, "add.out", ticks + run * step);
        }
        device.endRun();
    }
    return device.profile();
}

Cell firstVerdict(const Profile& base, const Profile& next, CompareLevel level = CompareLevel::Methods) {
    const Table table =
        comparisonTable(compareProfiles(base, {}, next, {}, Progress()), level, {}, 0.05, Progress());
    return table.cell(table.rows.at(0), "significant");
}

bool warnsOf(const Profile& base, const Profile& next, std::string_view code) {
    return std::ranges::count(compareProfiles(base, {}, next, {}, Progress()).diagnostics, code,
                              &Diagnostic::code) > 0;
}

TEST_CASE("The rank test allows for ties and continuity, and Holm's correction steps down", "[compare]") {
    const std::vector<double> low{1, 2, 3, 4, 5};
    const std::vector<double> high{6, 7, 8, 9, 10};
    CHECK(rankTest(low, high) == Approx(0.012185780355));
    CHECK(rankTest(high, low) == smallestPValue(5, 5));
    CHECK(rankTest(std::vector<double>{1, 2, 2, 3, 3, 3}, std::vector<double>{2, 3, 4, 4, 5}) ==
          Approx(0.088713692));
    CHECK(rankTest(std::vector<double>(6, 7), std::vector<double>(9, 7)) == 1);
    CHECK(holmAdjusted(std::vector{0.25, 0.0625, 0.1875, 0.75}) == std::vector{0.5625, 0.25, 0.5625, 0.75});
}

TEST_CASE("A verdict needs enough runs for the rows, and a change that matters", "[compare]") {
    CHECK(firstVerdict(*steadyRuns(5, 10000), *steadyRuns(5, 20000)) == Cell(true));
    CHECK(firstVerdict(*steadyRuns(20, 10000), *steadyRuns(20, 10300)) == Cell(false));
    CHECK(firstVerdict(*steadyRuns(6, 10000, 5000), *steadyRuns(6, 14000, 5000)) == Cell(false));
    CHECK(firstVerdict(*steadyRuns(4, 10000), *steadyRuns(50, 20000)) == Cell());
    CHECK(firstVerdict(*steadyRuns(5, 10000, 1, 9), *steadyRuns(5, 20000, 1, 9), CompareLevel::Operators) ==
          Cell());
    CHECK(warnsOf(*steadyRuns(4, 10000), *steadyRuns(9, 10000), "too-few-runs"));
}

TEST_CASE("Runs that slow down within one recording are called drift", "[compare]") {
    CHECK(warnsOf(*steadyRuns(20, 10000), *steadyRuns(20, 10000, 200), "drift"));
    CHECK_FALSE(warnsOf(*steadyRuns(20, 10000), *steadyRuns(20, 10000, 2), "drift"));
}

TEST_CASE("Sides with different ticks meet in one unit, or not at all", "[compare]") {
    const auto nanoseconds = steadyRuns(5, 10000, 0);
    const auto cycles = steadyRuns(5, 8000, 0);
    nanoseconds->setTimeScale({.tick = TimeUnit::Nanoseconds});
    cycles->setTimeScale({.tick = TimeUnit::Cycles});
    CHECK_THROWS_WITH(compareProfiles(*nanoseconds, {}, *cycles, {}, Progress()),
                      holds("the new build is timed in cycles"));
    CHECK_THROWS_WITH(compareProfiles(*cycles, {}, *nanoseconds, {}, Progress()),
                      holds("the base build is timed in cycles"));
    cycles->setTimeScale({.tick = TimeUnit::Cycles, .clockHz = 400e6});
    CHECK(*compareProfiles(*nanoseconds, {}, *cycles, {}, Progress()).methods.at(0).change() == Approx(1));
    CHECK(*compareProfiles(*cycles, {}, *nanoseconds, {}, Progress()).methods.at(0).change() == Approx(-0.5));
}

TEST_CASE("The widened layers lead, and a second recording shows nothing", "[compare]") {
    const CsvRows wide = parseCsvRows(compareCli("operators", "convnet_xnnpack", "convnet_xnnpack_wide").out);
    CHECK(wide.where({{"significant", "true"}}).column("module") ==
          std::vector<std::string>{"blocks.7.conv", "blocks.6.conv"});
    CHECK(wide.at(1).number("base_ms") == Approx(0.075));
    CHECK(wide.at(1)["base_shapes"] != wide.at(1)["new_shapes"]);

    const auto first = openFixtures({"convnet_xnnpack"});
    const auto again = openFixtures(
        {"dumps/convnet_xnnpack_again.etdp", "convnet_xnnpack/model.pte", "convnet_xnnpack/etrecord.bin"});
    for (const std::string_view level : namesOf(CompareLevel{})) {
        const Table table = comparisonTable(compareProfiles(*first, {}, *again, {}, Progress()),
                                            *enumNamed<CompareLevel>(level), {}, 0.1, Progress());
        REQUIRE_FALSE(table.rows.empty());
        CHECK(std::ranges::all_of(
            table.rows, [&](const Row& row) { return table.cell(row, "significant") == Cell(false); }));
    }
}

TEST_CASE("Operators find their like on another backend", "[compare]") {
    const CsvRows rows = parseCsvRows(compareCli("operators", "convnet_portable", "convnet_xnnpack").out);
    const CsvRow convolution = rows.only({{"module", "blocks.3.conv"}});
    CHECK(convolution["base_op"] == "aten::convolution.out");
    CHECK(convolution["backend"] == "XnnpackBackend");
    CHECK(convolution.number("change") < -0.98);
    const CsvRow fused = rows.only({{"module", "blocks.3.norm"}});
    CHECK(fused["status"] == "removed");
    CHECK(fused.number("delta_ms") == -fused.number("base_ms"));
    CHECK((fused["new_ms"] + fused["change"] + fused["significant"]).empty());
    CHECK(rows.where({{"op", "rest of delegate call"}, {"status", "added"}}).size() == 2);

    CHECK(untypedName("Convolution (NHWC, QC8) DWConv") == untypedName("Convolution (NHWC, F32) DWConv"));
    CHECK(operatorFamily("et_vk.conv_with_clamp.default") == operatorFamily("convolution.out"));
    CHECK(operatorFamily("Fully Connected (NC, F32) GEMM") == operatorFamily("aten::addmm.out"));
}

TEST_CASE("A module that vanishes into an opaque call is not called faster", "[compare]") {
    ScriptedDevice device;
    for (int run = 0; run < 20; ++run) {
        device.delegate(0, 2'000'000)
            .kernel(1, "cumsum.out", 9)
            .kernel(2, "mean.out", 9)
            .delegate(3, 9)
            .endRun();
    }
    Bundle bundle = readBundle({{fixture("convnet_xnnpack/etrecord.bin")}}, Progress());
    const auto opaque = device.profile(std::move(bundle));
    opaque->setTimeScale({.tick = TimeUnit::Nanoseconds});
    const Table table =
        comparisonTable(compareProfiles(*openFixtures({"convnet_xnnpack"}), {}, *opaque, {}, Progress()),
                        CompareLevel::ModuleTree, {.module = "blocks.3.conv"}, 0.1, Progress());
    REQUIRE(table.rows.size() == 4);
    const Row& leaf = table.rows.back();
    CHECK(leaf.depth == 3);
    CHECK(table.cell(leaf, "significant") == Cell());
    CHECK(std::ranges::count(leaf.marks, Mark::Kind::AtLeast, &Mark::kind) == 1);
}

TEST_CASE("The gate fails a slow-down, and refuses to pass on nothing", "[compare]") {
    const auto gate = [](std::string_view base, std::string_view next, const std::string& limit) {
        return compareCli("modules", base, next, {"--fail-over", limit});
    };
    const CliRun slower = gate("convnet_xnnpack", "convnet_xnnpack_wide", "10");
    CHECK(slower.status == 1);
    CHECK_THAT(slower.err, holds("over the limit of 10%: forward"));
    CHECK(gate("convnet_xnnpack", "convnet_xnnpack_wide", "50%").status == 0);
    CHECK(gate("convnet_xnnpack_wide", "convnet_xnnpack", "0").status == 0);
    CHECK(gate("convnet_xnnpack", "convnet_xnnpack_wide", "nan").status == 2);
    CHECK_THAT(gate("convnet_xnnpack", "twin_methods", "10").err,
               holds("no method was timed in both builds"));
    CHECK_THAT(gate("convnet_xnnpack", "convnet_xnnpack/model.pte", "10").err,
               holds("new build has no runs"));

    const CliRun bare = gate("convnet_xnnpack", "convnet_xnnpack_wide/etdump.etdp", "10");
    CHECK(bare.status == 1);
    CHECK_THAT(bare.err, holds("[unnamed-method]") && holds("[no-modules]"));
}

TEST_CASE("Markdown keeps the largest moves in both directions", "[compare]") {
    const std::string text = compareCli("modules", "convnet_xnnpack_wide", "convnet_xnnpack",
                                        {"--format", "markdown", "--top", "2"})
                                 .out;
    CHECK(text.starts_with("- **forward: 1.65 ms → 1.18 ms"));
    CHECK_THAT(text, holds("| blocks.6.conv |") && holds("| blocks.7.conv |") && holds("Left out: 12 rows") &&
                         holds("Mann-Whitney"));
}

TEST_CASE("The gate fails when a run of the new build failed", "[compare]") {
    const std::string whole = fixture("export_modules_only");
    const std::string failing = fixture("dumps/export_modules_only_failed_run.etdp");
    const std::string program = whole + "/model.pte";
    const CliRun gated =
        cli({"compare", "methods", "--base", whole, "--new", failing, program, "--fail-over", "900"});
    CHECK(gated.status == 1);
    CHECK_THAT(gated.err, holds("the --fail-over check fails: 1 run of the new build did not finish"));
    CHECK(cli({"compare", "methods", "--base", whole, "--new", failing, program}).status == 0);
    CHECK(cli({"compare", "methods", "--new", whole, "--base", failing, program, "--fail-over", "900"})
              .status == 0);

    const ScratchFolder folder;
    DumpWriter writer;
    writer.add({.name = "OPERATOR_CALL", .instruction = 0, .start = 1, .end = 2});
    writer.endBlock();
    writeFile(folder / "only_failed", writer.finish());
    CHECK(cli({"compare", "methods", "--base", whole, "--new", folder / "only_failed", "--fail-over", "900"})
              .status == 1);
}

TEST_CASE("A method that ran only in the base gets a warning from the gate", "[compare]") {
    const ScratchFolder folder;
    const std::string dump = folder / "dump";
    DumpWriter writer;
    for (const std::uint64_t start : {0, 10}) {
        writer.add({.name = "Method::execute", .start = start, .end = start + 5});
        writer.endBlock();
    }
    writeFile(dump, writer.finish());
    const CliRun run = cli({"compare", "methods", "--base", dump, "--base-assign", "kept=0", "--base-assign",
                            "lost=1", "--new", dump, "--new-assign", "kept=0-1", "--fail-over", "5"});
    CHECK(run.status == 0);
    CHECK_THAT(run.err, holds("lost ran only in the base build") && holds("[unpaired-method]"));
}

}  // namespace
}  // namespace etscope::test
