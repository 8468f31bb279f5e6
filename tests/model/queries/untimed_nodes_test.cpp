#include "model/display/details/details.h"
#include "model/records/operators/fusion.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

std::string shownTotal(const Profile& profile, const std::string& module) {
    const Table table = runReport("modules", profile, {}, Progress());
    const auto row =
        std::ranges::find_if(table.rows, [&](const Row& other) { return other.subject.module == module; });
    REQUIRE(row != table.rows.end());
    return displayText(table, *row, table.columnIndex("total"));
}

TEST_CASE("A batch norm and a ReLU that were folded away name their convolution", "[fusion]") {
    const auto profile = openFixtures({GENERATE("convnet_xnnpack", "convnet_vulkan")});
    const CsvRows modules = reportRows(*profile, "modules");
    for (const std::string block : {"stem", "blocks.0", "blocks.10"}) {
        CHECK(modules.only({{"module", block + ".norm"}})["fused_into"] == block + ".conv");
        CHECK(modules.only({{"module", block + ".act"}})["fused_into"] == block + ".conv");
        CHECK(modules.only({{"module", block}})["fused_into"].empty());
    }
    CHECK(shownTotal(*profile, "blocks.3.norm") == "fused into conv");
    CHECK(reportRows(*profile, "modules", {.foldRepeats = true})
              .only({{"module", "blocks.*.act"}})["fused_into"] == "blocks.*.conv");
    CHECK(modules.total("shared_ms") == 0);
    CHECK_FALSE(runReport("modules", *profile, {}, Progress()).hasMark(Mark::Kind::AtLeast));

    const Details details =
        describe(*profile, {.method = "forward"}, {.method = "forward", .module = "stem.norm"}, Progress());
    REQUIRE(details.groups.at(0).title == "Fused into");
    CHECK(details.groups[0].facts.at(0).value == "stem.conv");
}

TEST_CASE("Only a module without time of its own is fused, and never a dropout or a view", "[fusion]") {
    const auto profile =
        openFixtures({GENERATE("convnet_portable", "mixed_xnnpack", "mobilenet_v3_int8", "residual_int8",
                               "vit_dynamic_int8", "xnnpack_operators", "delegate_map")});
    for (const CsvRow& row : reportRows(*profile, "modules")) {
        if (!row["fused_into"].empty()) {
            CAPTURE(row["module"]);
            CHECK(row.number("total_ms") == 0);
            CHECK_THAT(row["class"],
                       holds("ReLU") || holds("BatchNorm") || holds("Hardtanh") || holds("ZeroPad"));
        }
    }
}

TEST_CASE("Padding is fused into the convolution after it", "[fusion]") {
    CHECK(reportRows(*openFixtures({"mixed_xnnpack"}), "modules")
              .only({{"module", "stages.0.left.0"}})["fused_into"] == "stages.0.left.1");
}

TEST_CASE("A ReLU is fused though the next call lists its handle too", "[fusion]") {
    CHECK(
        reportRows(*openFixtures({"steps_int8"}), "modules").only({{"module", "steps.2.1"}})["fused_into"] ==
        "steps.2.0");
}

TEST_CASE("Which operators can vanish, and into which", "[fusion]") {
    constexpr const char* kNorm = "aten._native_batch_norm_legit_no_training.default";
    CHECK(canAbsorb("aten.convolution.default", kNorm));
    CHECK(canAbsorb("aten.add.Tensor", "aten.hardtanh.default"));
    CHECK_FALSE(canAbsorb("aten.add.Tensor", kNorm));
    CHECK_FALSE(canAbsorb("aten.cat.default", "aten.relu.default"));
    for (const char* op :
         {"aten.view_copy.default", "aten.clone.default", "dim_order_ops._clone_dim_order.default"}) {
        CHECK((needsNoWork(op) && !isFusableOp(op)));
    }
    CHECK_FALSE(needsNoWork("aten.gelu.default"));
    CHECK_FALSE(needsNoWork("quantized_decomposed.embedding_4bit.dtype"));
}

TEST_CASE("A module whose work may lie in time without a module is not fused, nor exactly 0", "[fusion]") {
    ScriptedDevice device;
    double hidden = 900;
    SECTION("in a call with nothing timed inside") {
        device.delegate(0, 900);
    }
    SECTION("in an operator that could not be placed") {
        device.delegate(0, 900, {{"not in the map", 800}});
        hidden = 800;
    }
    SECTION("in a call that was charged whole") {
        device.delegate(0, 900, {{"not in the map", 5000}});
    }
    const auto profile =
        device.endRun().profile(readBundle({{fixture("delegate_map/etrecord.bin")}}, Progress()));
    const CsvRows modules = reportRows(*profile, "modules");
    REQUIRE(modules.size() == 6);
    for (std::size_t row = 1; row < modules.size(); ++row) {
        CHECK(shownTotal(*profile, modules[row]["module"]) == "≥0");
        CHECK(modules[row].number("shared_cycles") == hidden);
    }
}

}  // namespace
}  // namespace etscope::test
