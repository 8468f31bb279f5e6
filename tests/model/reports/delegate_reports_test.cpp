#include <algorithm>
#include <string>
#include <vector>

#include "model/queries/findings/diagnose.h"
#include "model/records/operators/aten_ops.h"
#include "model/reports/report.h"
#include "model/store/profile.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

Table delegateReport(std::string_view name, const std::filesystem::path& path, const Filter& filter = {}) {
    return runReport(name, *openPaths({path}), filter, Progress());
}

/// Some cells of the first row whose `key` holds `value`.
std::vector<Cell> cellsWhere(const Table& table, std::string_view key, const Cell& value,
                             const std::vector<std::string_view>& columns) {
    const auto row =
        std::ranges::find(table.rows, value, [&](const Row& each) { return table.cell(each, key); });
    REQUIRE(row != table.rows.end());
    std::vector<Cell> found;
    found.reserve(columns.size());
    for (const std::string_view column : columns) {
        found.push_back(table.cell(*row, column));
    }
    return found;
}

TEST_CASE("Fallbacks are ranked, and say whether they split the graph", "[delegation]") {
    const Table table = delegateReport("fallbacks", fixture("convnet_xnnpack"));
    CHECK(cellsWhere(table, "op", toCell("aten::cumsum.out"), {"splits", "preserved"}) == cells(true, false));
    CHECK_THAT(std::get<std::string>(table.cell(table.rows.front(), "source")), holds("models.py:"));

    const Table decode = delegateReport("fallbacks", sampleFolder(), {.method = "decode"});
    CHECK(cellsWhere(decode, "instruction", toCell(0), {"splits"}) == cells(false));
    CHECK(std::ranges::is_sorted(decode.rows, std::greater(),
                                 [&](const Row& row) { return numberIn(decode.cell(row, "per_run")); }));

    CHECK(delegateReport("fallbacks", fixture("convnet_portable")).rows.empty());
    CHECK(delegateReport("fallbacks", fixture("convnet_xnnpack/etdump.etdp")).rows.size() ==
          table.rows.size());
}

TEST_CASE("Delegation counts only the nodes of the chosen module", "[delegation]") {
    const auto profile = openPaths({sampleFolder()});
    const auto nodesIn = [&](const char* module, const char* op) {
        const Table table =
            runReport("delegation", *profile, {.method = "decode", .module = module}, Progress());
        return cellsWhere(table, "op", toCell(op), {"delegated", "not_delegated"});
    };
    CHECK(nodesIn("", "aten.linear.default") == cells(15, 0));
    CHECK(nodesIn("layers.0", "aten.linear.default") == cells(7, 0));
    CHECK(nodesIn("layers.*.attention", "aten.linear.default") == cells(8, 0));
    CHECK(nodesIn("layers.1.attention", "aten.where.self") == cells(0, 2));
    CHECK(
        runReport("delegation", *profile, {.method = "decode", .module = "layers.0.attention.wq"}, Progress())
            .rows.size() == 1);
}

TEST_CASE("A kernel's name says which node of a shared handle fell back", "[delegation]") {
    const std::vector<std::string_view> counts{"delegated", "not_delegated", "undecided"};
    // Attention is decomposed into nodes with one handle, of which the backend takes only some.
    const Table whole = delegateReport("delegation", sampleFolder(), {.method = "decode"});
    CHECK(cellsWhere(whole, "op", toCell("aten.bmm.default"), counts) == cells(4, 0, 0));
    CHECK(cellsWhere(whole, "op", toCell("aten.where.self"), counts) == cells(0, 4, 0));

    const Table alone = delegateReport("delegation", sampleFolder() / "etrecord.bin", {.method = "decode"});
    CHECK(cellsWhere(alone, "op", toCell("aten.bmm.default"), counts) == cells(0, 0, 4));
    CHECK(cellsWhere(alone, "op", toCell("aten.linear.default"), counts) == cells(15, 0, 0));
    CHECK(cellsWhere(alone, "op", toCell("aten.mean.dim"), counts) == cells(0, 5, 0));
}

TEST_CASE("Only an operator that was kept whole and left over is flagged", "[delegation]") {
    const auto flagged = [](std::string_view name) {
        std::vector<Diagnostic> found = diagnose(*openFixtures({name}), {}, Progress());
        std::erase_if(found, [](const Diagnostic& each) { return each.code != "preserved-op-on-cpu"; });
        return found;
    };
    const std::vector<Diagnostic> left = flagged("preserved_op_left_on_cpu");
    REQUIRE(left.size() == 1);
    CHECK(left.front().severity == Severity::Warning);
    CHECK_THAT(left.front().message(), holds("aten.linear.default") && holds("2 nodes of forward"));
    CHECK(flagged("preserved_ops").empty());
    CHECK(flagged("cortex_m_linear").empty());
    CHECK(flagged("mobilenet_v3_int8").empty());
}

TEST_CASE("Preserved operators are ATen's, outside the core set", "[delegation]") {
    for (const char* op :
         {"aten.linear.default", "aten.reshape.default", "aten.add_.Tensor", "aten.index_copy.default"}) {
        CHECK(isPreservedOp(op));
    }
    for (const char* op :
         {"aten.gelu.default", "aten.view_copy.default", "aten.slice_copy.Tensor",
          "aten._assert_scalar.default", "quantized_decomposed.quantize_per_tensor.default",
          "dim_order_ops._to_dim_order_copy.default", "llama.sdpa_with_kv_cache.default", "aten.", ""}) {
        CHECK_FALSE(isPreservedOp(op));
    }
    CHECK(isViewOp("aten.reshape.default"));
    CHECK_FALSE(isViewOp("aten.view_copy.default"));
    CHECK(mutatesInput("aten.add_.Tensor"));
    CHECK_FALSE(mutatesInput("aten.__and__.Tensor"));
}

TEST_CASE("An operator's counter has its share of the call, and a whole-graph figure has none",
          "[delegation]") {
    const Table table = delegateReport("counters", fixture("dumps/synthetic_qnn.etdp"));
    const std::vector<std::string_view> columns{"unit", "mean", "share_of_call"};
    CHECK(cellsWhere(table, "name", toCell("aten_linear_default:OpId_17 (cycles)"), columns) ==
          cells("cycles", 700000.0, 700.0 / 950));
    CHECK(cellsWhere(table, "name", toCell("Accelerator (execute) time (cycles)"), columns) ==
          cells("cycles", 950000.0, std::nullopt));
    CHECK(cellsWhere(table, "name", toCell("RPC (execute) time (us)"), columns) ==
          cells("us", 1800.0, std::nullopt));
    CHECK(delegateReport("counters", fixture("dumps/synthetic_qnn.etdp"), {.backend = "XnnpackBackend"})
              .rows.empty());
}

TEST_CASE("Phases set a call's accelerator time against its copies", "[delegation]") {
    const Table table = delegateReport("phases", fixture("dumps/synthetic_ethos_u.etdp"));
    CHECK(cellsWhere(table, "backend", toCell("EthosUBackend"),
                     {"per_run", "accelerator", "copies", "setup", "rest", "accelerator_share"}) ==
          cells(Ticks{5000}, Ticks{4000}, Ticks{400}, std::nullopt, Ticks{600}, 0.8));
    CHECK(delegateReport("phases", fixture("convnet_vulkan")).rows.size() == 2);
    CHECK(delegateReport("phases", fixture("convnet_xnnpack")).rows.empty());
}

}  // namespace
}  // namespace etscope::test
