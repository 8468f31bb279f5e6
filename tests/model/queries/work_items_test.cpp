#include <algorithm>

#include "model/display/details/details.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/work/peers.h"
#include "model/reports/derived/merged_operators.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

std::string shownModuleCell(const Profile& profile, const std::string& module, const char* column) {
    const Table table = runReport("modules", profile, {}, Progress());
    const auto row =
        std::ranges::find_if(table.rows, [&](const Row& other) { return other.subject.module == module; });
    return row == table.rows.end() ? "no such row" : displayText(table, *row, table.columnIndex(column));
}

std::string workTextOf(const Profile& profile, const Subject& subject) {
    std::string text;
    for (const FactGroup& group : describe(profile, {.method = "forward"}, subject, Progress()).groups) {
        for (const Fact& fact : group.facts) {
            text += group.title.starts_with("Work") ? fact.name + ": " + fact.value + "\n" : "";
        }
    }
    return text;
}

TEST_CASE("Each module's multiply-accumulates are PyTorch's, whichever files are open", "[work]") {
    const CsvRows truth = parseCsvRows(readFile(fixture("products/expected/work.csv")));
    REQUIRE(truth.size() == 15);
    for (const char* input : {"products", "products/etrecord.bin", "records/products_kept_whole.bin"}) {
        const CsvRows modules = reportRows(*openFixtures({input}), "modules");
        for (const CsvRow& row : truth) {
            INFO(input << ' ' << row["module"]);
            CHECK(modules.only({{"module", row["module"]}})["macs"] == row["macs"]);
        }
    }
    CHECK(reportRows(*openFixtures({"products"}), "operators").total("macs") == truth[0].number("macs"));

    const auto kernels = openFixtures({"records/quantized_products.bin"});
    CHECK(shownModuleCell(*kernels, "i8", "macs") == "2.30 k");
    CHECK(shownModuleCell(*kernels, "im", "macs") == "18.4 k");
    CHECK(shownModuleCell(*kernels, "sd", "macs") == "≤3.07 k");
}

TEST_CASE("An operator's rate is its work over its median time", "[work]") {
    const auto profile = openFixtures({"convnet_xnnpack"});
    const CsvRows rows = reportRows(*profile, "operators");
    CHECK(rows.total("macs") == 6709328);
    for (const CsvRow& row : rows) {
        CHECK(row["macs"] != "0");
        if (!row["macs"].empty() && row.number("p50_ms") > 0) {
            CHECK(row.number("gflops") == Approx(2 * row.number("macs") / row.number("p50_ms") / 1e6));
        } else {
            CHECK(row["gflops"].empty());
        }
    }
    CHECK(reportRows(*profile, "modules").only({{"module", ""}}).number("io_bytes") ==
          rows.total("io_bytes"));
    CHECK(reportRows(*profile, "modules", {.backend = ""}).only({{"module", ""}})["macs"].empty());
    CHECK(reportRows(*profile, "modules", {.foldRepeats = true}).only({{"module", "blocks.*"}})["macs"] ==
          reportRows(*profile, "modules").only({{"module", "blocks"}})["macs"]);

    profile->setTimeScale({.tick = TimeUnit::Cycles});
    CHECK(reportRows(*profile, "operators").total("gflops") == 0);
}

TEST_CASE("A bound is marked, and has no rate", "[work]") {
    const auto profile = openFixtures({"llm_dynamic_forward"});
    CHECK(shownModuleCell(*profile, "", "macs") == "≤5.91 M");
    // The last layer takes only the last token, so its size is fixed.
    for (const char* report : {"modules", "operators"}) {
        for (const CsvRow& row : reportRows(*profile, report)) {
            CHECK(row["gflops"].empty() == (row["module"] != "output"));
        }
    }
    CHECK_THAT(workTextOf(*profile, {.module = "layers.0"}), holds("no rate can be given") && !holds("Rate"));
}

TEST_CASE("A module whose time lies in an opaque call has work but no rate", "[work]") {
    const auto profile = openFixtures({"openvino_opaque"});
    const CsvRows modules = reportRows(*profile, "modules");
    CHECK(modules.only({{"module", "head"}})["macs"] == "320");
    CHECK(modules.only({{"module", "head"}})["gflops"].empty());
    CHECK(modules.only({{"module", ""}}).number("gflops") > 0);
    CHECK(reportRows(*profile, "operators").only({{"kind", "delegate"}})["macs"] == "2580800");
}

TEST_CASE("A quantised layer moves its integers", "[work]") {
    // 8x16x16 in and out and 8x8x3x3 weights of a byte each, and 8 biases of four.
    CHECK(shownModuleCell(*openFixtures({"steps_int8"}), "steps.1.0", "io_bytes") == "≈4.59 KiB");
    CHECK(shownModuleCell(*openFixtures({"steps_int8/etrecord.bin"}), "steps.1.0", "io_bytes") ==
          "≈4.59 KiB");
}

TEST_CASE("A kernel that a record cannot name takes no node's work", "[work]") {
    const auto profile = openFixtures({"tensors_fp32/etrecord.bin"});
    CHECK(reportRows(*profile, "operators").total("macs") == 0);
    CHECK(reportRows(*profile, "modules").only({{"module", "0.fc1"}})["macs"] == "8192");
    CHECK(reportRows(*profile, "modules").only({{"module", "0.fc1"}})["io_bytes"] ==
          reportRows(*openFixtures({"tensors_fp32"}), "modules").only({{"module", "0.fc1"}})["io_bytes"]);
    CHECK(reportRows(*openFixtures({"steps_int8/etrecord.bin", "steps_int8/etdump.etdp"}), "modules")
              .only({{"module", ""}})["io_bytes"]
              .empty());
}

TEST_CASE("A delegate's activations leave out weights, inputs, outputs and what is fused", "[work]") {
    // Only the result of conv1, bn1 and act together is held: 1x4x6x8 floats.
    const auto profile = openFixtures({"norms_channels_last/etrecord.bin"});
    CHECK(reportRows(*profile, "delegate-memory").only().number("estimated_live_bytes") == 768);
    CHECK(runReport("delegate-memory", *profile, {}, Progress()).hasMark(Mark::Kind::Estimated));
    CHECK(reportRows(*openFixtures({"steps_int8"}), "delegate-memory").total("estimated_live_bytes") == 0);
    CHECK(runReport("delegate-memory", *openFixtures({"llm_dynamic_forward"}), {}, Progress())
              .hasMark(Mark::Kind::AtMost));
    CHECK(reportRows(*openFixtures({"convnet_xnnpack/model.pte"}), "delegate-memory").empty());
}

TEST_CASE("An operator is slow only against its like, and only if bytes do not explain it", "[work]") {
    const auto profile = openFixtures({"convnet_portable"});
    Roofline roofline = rooflineOf(*profile, *measure(*profile, {}, Progress()).at(0), Progress());
    CHECK(roofline.best.gigaflops ==
          std::ranges::max(roofline.operators, {}, &RatedOperator::gigaflops).gigaflops);
    for (RatedOperator& op : roofline.operators) {
        op.gigaflops = 10;
        op.intensity = 20;
    }
    RatedOperator& first = roofline.operators.front();
    first.gigaflops = 3;
    CHECK(compareWithPeers(*profile, roofline).at(first.op).fraction == Approx(0.3));
    CHECK(compareWithPeers(*profile, roofline).at(first.op).isFarBelow());
    CHECK_FALSE(compareWithPeers(*profile, roofline).at(roofline.operators[1].op).isFarBelow());
    // The linear layer has no like.
    CHECK_FALSE(compareWithPeers(*profile, roofline).contains(roofline.operators.back().op));
    first.intensity = 2;
    CHECK_FALSE(compareWithPeers(*profile, roofline).at(first.op).isFarBelow());

    CHECK_THAT(workTextOf(*profile, {.op = first.op}),
               holds("MACs: 221 k") && holds("GFLOP/s") && holds("for its size"));
}

TEST_CASE("Advice names a costly layer that runs far below its like, and no other", "[work][advice]") {
    const auto profile = openFixtures({"convnet_portable"});
    const Catalog& catalog = profile->catalog();
    const auto adviceWith = [&](const std::string& module, std::int64_t slowdown) {
        Workload workload = *measure(*profile, {}, Progress()).at(0);
        for (OperatorTimes& times : workload.operators) {
            const bool isSlowed = catalog.modules[catalog.operators[times.op].module].path == module;
            const TimeSeries once = times.perRun;
            for (std::int64_t more = 1; isSlowed && more < slowdown; ++more) {
                times.perRun.add(once);
                for (std::size_t run = 0; run < workload.totals.size(); ++run) {
                    workload.totals[run] += once[run];
                }
            }
            times.median = times.perRun.median().value();
            times.mean = times.perRun.mean().value();
        }
        return adviseOnSlowLayers(*profile, workload, Progress());
    };
    CHECK(adviceWith("blocks.3.conv", 1).empty());
    // At half their rate, but that costs under 5% of the run.
    CHECK(adviceWith("stem.conv", 2).empty());
    // Ten others have its very shapes, and are fast.
    CHECK(adviceWith("blocks.3.conv", 4).empty());
    const std::vector<Advice> advice = adviceWith("stem.conv", 4);
    REQUIRE(advice.size() == 1);
    CHECK_THAT(advice[0].title, holds("stem.conv runs at 2"));
    CHECK_THAT(advice[0].evidence, holds("221 k multiply-accumulates") && holds("the 11 other operators"));
    CHECK(advice[0].operators.size() == 1);
}

TEST_CASE("Folded operators have the rate of their sum", "[work]") {
    const auto profile = openFixtures({"convnet_portable"});
    const Table table = foldedOperators(*profile, {.foldRepeats = true}, Progress()).table();
    CHECK(table.cell(table.rows.at(0), "macs") == toCell(6488064));
    CHECK(numberIn(table.cell(table.rows[0], "gflops")).value() == Approx(0.190582573));
}

}  // namespace
}  // namespace etscope::test
