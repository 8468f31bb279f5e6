#include "model/loading/labels/attribution.h"

#include "tests/support/catch.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

void addNode(Graph& graph, int handle, std::string op, std::optional<std::string> module) {
    graph.nodes.add(
        {.op = std::move(op),
         .handle = DebugHandle(handle),
         .moduleStack = module ? std::optional(graph.moduleStacks.add({graph.moduleFrames.add({*module})}))
                               : std::nullopt});
}

}  // namespace

TEST_CASE("a row is charged to one module", "[attribution]") {
    RecordedMethod record;
    addNode(record.graph, 1, "aten.convolution.default", "blocks.1.conv");
    addNode(record.graph, 1, "quantized_decomposed.quantize_per_tensor.default", "");
    addNode(record.graph, 2, "aten.relu.default", "blocks.10.act");
    addNode(record.graph, 3, "aten.copy.default", std::nullopt);
    const ExportedMethod method(nullptr, &record);
    const auto chargeOf = [&](std::initializer_list<int> numbers) {
        const std::vector<DebugHandle> handles(numbers.begin(), numbers.end());
        const Attributed to = attribute(method, handles);
        return std::string(nameOf(to.attribution)) + " " + std::string(to.module);
    };
    CHECK(chargeOf({1}) == "recorded blocks.1.conv");
    CHECK(chargeOf({1, 3}) == "recorded blocks.1.conv");
    CHECK(chargeOf({1, 2}) == "shared blocks");
    CHECK(chargeOf({3}) == "none ");
    CHECK(chargeOf({99}) == "none ");
}

TEST_CASE("a kernel's row has its operator, module, shapes and source line", "[attribution]") {
    const CsvRow row =
        reportRows(*openFixtures({"convnet_portable"}), "operators").only({{"instruction", "0"}});
    CHECK(row["op"] == "aten::convolution.out");
    CHECK(row["module"] == "stem.conv");
    CHECK(row["shapes"] == "1x3x64x64 8x3x3x3 8 1x8x32x32");
    CHECK(row["source"].ends_with("models.py:15"));
}

TEST_CASE("the record tells which bounds of a dynamic tensor really vary", "[attribution]") {
    const CsvRows::Wanted embedding{{"op", "aten::embedding.out"}};
    CHECK(reportRows(*openFixtures({"llm_dynamic_forward"}), "operators").only(embedding)["shapes"] ==
          "256x64 1x≤48 1x≤48x64");
    CHECK(
        reportRows(*openFixtures({"llm_dynamic_forward/model.pte"}), "operators").only(embedding)["shapes"] ==
        "256x64 1x≤48 1x≤48x≤64");
}

TEST_CASE("a program's own stack traces give source lines without a record", "[attribution]") {
    const CsvRow row =
        reportRows(*openFixtures({"stack_traces_in_pte"}), "operators").only({{"op", "aten::gelu.out"}});
    CHECK_THAT(row["source"], holds("models.py:"));
}

TEST_CASE("the store's join on method and debug handle gives each recorded row's module", "[attribution]") {
    const auto profile = openFixtures({"export_modules_only"});
    Statement joined = profile->database().query(
        "SELECT count(*), sum(o.module_id = n.module_id) FROM et_operator o"
        " JOIN et_operator_handle USING (operator_id, method_id) JOIN et_node n USING (method_id, "
        "debug_handle)");
    REQUIRE(joined.next());
    CHECK(joined.get<int>(0) == 12);
    CHECK(joined.get<int>(1) == 12);
    CHECK_FALSE(profile->database().query("PRAGMA foreign_key_check").next());
}

}  // namespace etscope::test
