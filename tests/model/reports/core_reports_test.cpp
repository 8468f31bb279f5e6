#include "model/queries/findings/findings.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

std::vector<Finding> findingsOfKind(const Profile& profile, Finding::Kind kind, const Filter& filter = {}) {
    std::vector<Finding> found = findings(profile, filter, Progress());
    std::erase_if(found, [&](const Finding& finding) { return finding.kind != kind; });
    return found;
}

}  // namespace

TEST_CASE("events have the Python Inspector's statistics", "[reports]") {
    const CsvRow call = reportRows(*openFixtures({"convnet_xnnpack"}), "events")
                            .only({{"event", "DELEGATE_CALL"}, {"instruction", "3"}});
    CHECK(call["count"] == "20");
    CHECK(call["min_ms"] == "0.010835");
    CHECK(call["p10_ms"] == "0.0112631");
    CHECK(call["p90_ms"] == "0.0149802");
    CHECK(call["mean_ms"] == "0.0152337");
    CHECK(call["debug_handles"] == "39 40");
}

TEST_CASE("a counter has a count but no time among the events", "[reports]") {
    const CsvRow counter = reportRows(*openFixtures({"dumps/synthetic_qnn.etdp"}), "events")
                               .only({{"event", "RPC (execute) time (us)"}});
    CHECK(counter["count"] == "3");
    CHECK(counter["mean_ms"].empty());
}

TEST_CASE("skipping counts from each method's first run, whatever runs are chosen", "[reports]") {
    ScriptedDevice device;
    for (const std::uint64_t ticks : {900U, 10U, 20U, 30U}) {
        device.kernel(0, "add.out", ticks).endRun().kernel(0, "mul.out", 7).endRun();
    }
    const auto profile = device.profile();
    const CsvRows methods = reportRows(*profile, "methods", {.skip = 1, .runs = BlockSet::parse("2-4")});
    CHECK(methods.column("mean_cycles") == std::vector<std::string>{"15", "7"});
    CHECK(diagnosticCodes(*profile).contains("cold-first-run"));
    CHECK_FALSE(diagnosticCodes(*profile, {.skip = 1}).contains("cold-first-run"));
    CHECK(reportRows(*profile, "methods", {.skip = 9}).column("mean_cycles") ==
          std::vector<std::string>{"", ""});
}

TEST_CASE("a module in a fused event shows a lower bound and its shared time", "[reports]") {
    const auto profile = openFixtures({"delegate_map"});
    const CsvRows operators = reportRows(*profile, "operators");
    const CsvRow fused = operators.only({{"delegate_id", "0"}});
    REQUIRE(fused["attribution"] == "shared");
    const Table modules = runReport("modules", *profile, {}, Progress());
    const auto sharer = std::ranges::find_if(
        modules.rows, [&](const Row& row) { return numberIn(modules.cell(row, "total")) == 0; });
    REQUIRE(sharer != modules.rows.end());
    CHECK(displayText(modules, *sharer, modules.columnIndex("total")) == "≥0");
    CHECK(numberIn(modules.cell(*sharer, "shared")) > 0);
    CHECK(numberIn(modules.cell(modules.rows.front(), "shared")) == 0);
}

TEST_CASE("repeated layers fold together, and classes sum their instances", "[reports]") {
    const auto profile = openPaths({sampleFolder()});
    const CsvRows tree = reportRows(*profile, "modules", {.method = "decode"});
    const double both = tree.only({{"module", "layers.0.attention"}}).number("total_ms") +
                        tree.only({{"module", "layers.1.attention"}}).number("total_ms");
    const CsvRow folded = reportRows(*profile, "modules", {.method = "decode", .foldRepeats = true})
                              .only({{"module", "layers.*.attention"}});
    CHECK(folded.number("total_ms") == Approx(both));
    CHECK(folded["instances"] == "2");
    const CsvRow byClass =
        reportRows(*profile, "module-classes", {.method = "decode"}).only({{"class", "models.Attention"}});
    CHECK(byClass["p50_ms"] == folded["p50_ms"]);
    CHECK(reportRows(*profile, "operators", {.method = "decode", .module = "layers.*.attention"})
              .total("per_run_ms") == Approx(both));
}

TEST_CASE("a class within itself counts once, and still counts when the outer one is filtered out",
          "[reports]") {
    const auto profile = openFixtures({"mobilenet_v3_int8"});
    const CsvRows tree = reportRows(*profile, "modules", {});
    const auto totalOf = [&](const char* path) { return tree.only({{"module", path}}).number("total_ms"); };
    const auto sequentialIn = [&](const char* path) {
        return reportRows(*profile, "module-classes", {.module = path})
            .only({{"class", "torch.nn.modules.container.Sequential"}})
            .number("total_ms");
    };
    CHECK(sequentialIn("features") == Approx(totalOf("features")));
    CHECK(sequentialIn("features.3") == Approx(totalOf("features.3.block")));
}

TEST_CASE("a text filter keeps a matching module's ancestors", "[reports]") {
    CHECK(reportRows(*openFixtures({"convnet_portable"}), "modules", {.text = "BLOCKS.10 relu"})
              .column("module") == std::vector<std::string>{"", "blocks", "blocks.10", "blocks.10.act"});
}

TEST_CASE("every report works on every subset of the files", "[reports]") {
    const int subset = GENERATE(range(1, 8));
    std::vector<std::filesystem::path> paths;
    for (const auto& [bit, name] : {std::pair{1, "etdump.etdp"}, {2, "model.pte"}, {4, "etrecord.bin"}}) {
        if ((subset & bit) != 0) {
            paths.push_back(fixture("preserved_ops") / name);
        }
    }
    const auto profile = openPaths(paths);
    for (const Report& report : allReports()) {
        const Table table = runReport(report.name, *profile, {}, Progress());
        CHECK(std::ranges::all_of(table.rows,
                                  [&](const Row& row) { return row.cells.size() == table.columns.size(); }));
    }
    const CsvRow call = reportRows(*profile, "delegates").only();
    CHECK(call["backend"] == "XnnpackBackend");
    CHECK(call["per_run_ms"].empty() == ((subset & 1) == 0));
    CHECK(call["blob_bytes"].empty() == ((subset & 2) == 0));
    CHECK(call["nodes"].empty() == ((subset & 4) == 0));
}

TEST_CASE("two workloads in one method are pointed out until they are split", "[findings]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    CHECK_THAT(reportRows(*profile, "diagnostics").only({{"code", "several-workloads"}})["message"],
               holds("forward:slow=1,12"));
    CHECK(reportRows(*profile, "advice").where({{"code", "several-workloads"}}).size() == 1);
    profile->assign(Assignment::parse("forward:prefill=1,12"));
    CHECK(reportRows(*profile, "advice").where({{"code", "several-workloads"}}).empty());
    CHECK(reportRows(*profile, "methods").column("runs") == std::vector<std::string>{"20", "2"});
}

TEST_CASE("a few disturbed runs are no second workload", "[findings]") {
    CHECK_FALSE(diagnosticCodes(*openPaths({sampleFolder()})).contains("several-workloads"));
}

TEST_CASE("a finding leads to the rows that it speaks of", "[findings]") {
    const auto mixed = openFixtures({"residual_int8"});
    const std::vector<Finding> layout = findingsOfKind(*mixed, Finding::Kind::LayoutChanges);
    REQUIRE(layout.size() == 1);
    // Half of the mean run is theirs, but only through one cold run.
    const CsvRows inserted = reportRows(*mixed, layout[0].report, {.text = layout[0].filterText});
    CHECK(inserted.total("share") > 0.5);
    CHECK(inserted.total("p50_ms") == Approx(0.013).margin(0.002));
    CHECK_THAT(layout[0].text, holds("12.7% of the median run (13.0 µs)"));
}

TEST_CASE("overhead is a finding only when instructions were timed", "[findings]") {
    CHECK(findingsOfKind(*ScriptedDevice().kernel(0, "add.out", 50, 50).endRun().profile(),
                         Finding::Kind::Overhead)
              .size() == 1);
    CHECK(findings(*ScriptedDevice().wait(100).endRun().profile(), {}, Progress()).empty());
}

TEST_CASE("a single prompt among decodes is not hidden by skipping", "[findings]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    CHECK_THAT(reportRows(*profile, "diagnostics", {.skip = 1}).only()["message"], holds("forward:slow=12'"));
    CHECK_THAT(reportRows(*profile, "diagnostics", {.runs = BlockSet::parse("1-11")}).only()["message"],
               holds("input may have been larger"));
    profile->assign(Assignment::parse("forward:slow=1-5,12"));
    CHECK_THAT(reportRows(*profile, "diagnostics").only({{"code", "several-workloads"}})["message"],
               holds("forward:slow2=1,12"));
}

TEST_CASE("the cold start of a second dump is pointed out", "[findings]") {
    const auto profile = openFixtures({"convnet_xnnpack", "dumps/convnet_xnnpack_again.etdp"});
    CHECK_THAT(reportRows(*profile, "diagnostics", {.skip = 1}).only()["message"], holds("(block 22)"));
}

TEST_CASE("events follow the choice of module", "[reports]") {
    CHECK(
        reportRows(*openFixtures({"convnet_portable"}), "events", {.module = "stem.conv"}).column("event") ==
        std::vector<std::string>{"native_call_convolution.out", "OPERATOR_CALL"});
}

}  // namespace etscope::test
