#include "model/loading/matching/log_matching.h"
#include "model/store/rows.h"
#include "parsers/refusals/partitioner_log_parser.h"
#include "parsers/refusals/refusal_words.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/made_up_method.h"
#include "tests/support/reports.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

PartitionerLog parsedLog(std::string_view text) {
    return parsePartitionerLog(asBytes(text), Progress());
}

std::string refusalList(const std::string& items) {
    return R"({"etscope_refusals": 1, "refusals": [)" + items + "]}";
}

std::unique_ptr<Profile> openWithLog(std::string_view bundle, std::string_view log) {
    const ScratchFolder folder;
    writeFile(folder / "export.log", log);
    return openPaths({fixture(bundle), folder / "export.log"});
}

/// Each row as `method:node message`.
std::string matchedRows(std::string_view log, const std::vector<MadeUpMethod>& made) {
    std::map<MethodId, const RecordedMethod*> methods;
    for (const MadeUpMethod& method : made) {
        methods.emplace(MethodId(methods.size()), &method.record);
    }
    std::string text;
    for (const LoggedRefusalRow& row :
         matchLog(parsedLog(log), methods, Progress()).value_or(std::vector<LoggedRefusalRow>())) {
        text += std::to_string(row.method.value()) + ':' + std::to_string(row.node.value()) + ' ' +
                row.message + ';';
    }
    return text;
}

TEST_CASE("Real logs of XNNPACK and Vulkan reach the nodes that were refused", "[refusals]") {
    const std::string bundle = GENERATE("verdicts_xnnpack", "verdicts_vulkan");
    const auto profile = openFixtures({bundle});
    const CsvRows verdicts = parseCsvRows(readFile(fixture(bundle + "/expected/verdicts.csv")));
    int right = 0;
    for (Statement row = profile->database().query(
             "SELECT name, reason FROM et_logged_refusal JOIN et_node USING (method_id, node_id)");
         row.next();) {
        const std::string truth = verdicts.only({{"node", row.get<std::string>(0)}})["reasons"];
        right += truth != "unknown" && truth.find(row.get<std::string>(1)) != truth.npos ? 1 : 0;
    }
    CHECK(right >= 40);
    for (const CsvRow& row : reportRows(*profile, "fallbacks")) {
        if (!row["node"].empty() && verdicts.only({{"node", row["node"]}})["reasons"] != "unknown") {
            CAPTURE(bundle, row["node"], row["detail"]);
            CHECK_THAT(verdicts.only({{"node", row["node"]}})["reasons"], holds(row["reason"]));
        }
    }
}

TEST_CASE("Core ML's lines name operators, and some of them a condition", "[refusals]") {
    const CsvRows rows = reportRows(*openFixtures({"verdicts_coreml"}), "fallbacks");
    const auto reason = [&](const std::string& module) { return rows.only({{"module", module}})["reason"]; };
    CHECK(reason("alpha") == "argument");
    CHECK(reason("missing") == "unsupported-op");
    CHECK(reason("skipped") == "unknown");
    CHECK_THAT(rows.only({{"module", "skipped"}})["detail"], holds("skip_ops_for_coreml_delegation"));

    MadeUpMethod made;
    made.node("aten.relu.default", 1, "a").node("aten.relu.default", 2, "b");
    made.record.graph.values[GraphValueId(1)].type.dtype = "bfloat16";
    CHECK(matchedRows(
              "<EdgeOpOverload: aten.relu.default>: schema = aten::relu(Tensor self) -> Tensor on a bfloat16 "
              "tensor is not supported by CoreML.\n"
              "Skipping op for CoreML delegation because it is not supported by CoreML: aten.relu.default\n",
              {made}) == "0:1 a bfloat16 tensor is not supported;");
}

TEST_CASE("A log is read from a console, whatever stands around its lines", "[refusals]") {
    const std::string log = readFile(fixture("verdicts_coreml/export.log"));
    const std::string console = replacedAll(log, "\n", "\x1B[0m\r\nnoise\r\n[12:00:01] \x1B[32m");
    for (const std::string& text : {console, asUtf16(console)}) {
        CHECK(isPartitionerLog(asBytes(text), Progress()));
        CHECK(parsedLog(text).size() == parsedLog(log).size());
    }
}

TEST_CASE("The wrapped cells of Arm's table are joined again", "[refusals]") {
    const std::string table = readFile(fixture("logs/arm_partition_report.txt"));
    const PartitionerLog log = parsedLog(table);
    REQUIRE(log.size() == 3);
    CHECK(log[0].node == "aten__native_batch_norm_legit_no_training_default");
    CHECK(log[0].op == "aten._native_batch_norm_legit_no_training.default");
    CHECK(log[0].message == "Node was not marked as quantized in the Arm backend.");
    CHECK(log[0].reason == Reason::Quantization);
    CHECK(log[1].reason == Reason::UnsupportedOp);
    CHECK(log[2].message == "Rejected by ACheckWithAVeryLongNameThatFillsMoreThanOneLine");
    CHECK(parsedLog(table.substr(0, table.find("╘"))).size() == 2);
}

TEST_CASE("Words that fit no reason, or several, are unknown", "[refusals]") {
    CHECK(reasonInWords("Maxpool2d needs stride <= 3, got 4") == Reason::Argument);
    CHECK(reasonInWords("ceil mode is not supported for dynamic shapes") == Reason::DynamicShape);
    CHECK(reasonInWords("op is in blocklist") == Reason::Unknown);
    CHECK(reasonInWords("dtype torch.int8 needs quantization") == Reason::Unknown);
}

TEST_CASE("A list of refusals explains any backend, and overrules a rule that differs", "[refusals]") {
    const auto profile = openWithLog("fallback_reasons", refusalList(R"(
        {"backend": "XnnpackBackend", "op": "aten.cumsum.default", "reason": "rank", "message": "too <deep>"},
        {"backend": "XnnpackBackend", "op": "aten.pow.Tensor_Scalar", "message": "only power 2", "later": [1]},
        {"backend": "QnnBackend", "op": "aten.tanh.default", "reason": "dtype", "message": "another's"},
        {"backend": "XnnpackBackend", "op": "layer_norm.default", "module": "branches.k", "handle": null,
         "node": "layer_norm", "reason": "dtype", "message": "refused whole"})"));
    const CsvRows rows = reportRows(*profile, "fallbacks");
    CHECK(rows.only({{"module", "branches.a"}})["reason"] == "rank");
    CHECK(rows.only({{"module", "branches.a"}})["detail"] == "XNNPACK's partitioner logged: too <deep>.");
    CHECK_THAT(rows.only({{"module", "branches.f"}})["detail"], holds("The exponent is 3"));
    CHECK(rows.only({{"module", "branches.j"}})["reason"] == "rank");
    CHECK(rows.only({{"module", "branches.k"}})["reason"] == "dtype");
}

TEST_CASE("A line that could be about unlike nodes explains neither", "[refusals]") {
    MadeUpMethod first("first");
    MadeUpMethod second("second");
    first.node("aten.add.Tensor", 1, "a");
    second.node("aten.add.Tensor", 1, "a");
    const std::string line =
        "WhyNoPartition: Node aten_add_Tensor was not partitioned because invalid dtype.";
    CHECK(matchedRows(line, {first, second}) == "0:0 invalid dtype.;1:0 invalid dtype.;");
    second.record.graph.values[GraphValueId(0)].type.dtype = "int64";
    CHECK(matchedRows(line, {first, second}).empty());

    const std::string entry = R"({"backend": "B", "op": "add.Tensor", "handle": 1, )";
    CHECK(matchedRows(refusalList(entry + R"("method": "second", "message": "dtype"})"), {first, second}) ==
          "1:0 dtype;");
    CHECK(matchedRows(refusalList(entry + R"("message": "dtype"}, )" + entry + R"("message": "alpha"})"),
                      {first})
              .empty());
}

TEST_CASE("Vulkan's line about arguments is not used for nodes that differ in them", "[refusals]") {
    MadeUpMethod made;
    made.node("aten.full.default", 1, "a").node("aten.full.default", 2, "b");
    const std::string line =
        "[Vulkan Partitioner] Due to [op args not supported], skipping torch.float32: torch.Size([8]) = "
        "aten.full.default([8], nan,  ...)";
    CHECK(matchedRows(line, {made}) == "0:0 op args not supported;0:1 op args not supported;");
    Graph& graph = made.record.graph;
    graph.nodes[NodeId(1)].arguments = graph.argumentLists.add(ArgumentList(1));
    CHECK(matchedRows(line, {made}).empty());
}

TEST_CASE("A bad or foreign log is set aside with its cause", "[refusals]") {
    using Bad = std::pair<std::string, std::string>;
    const Bad bad =
        GENERATE(Bad(R"({"etscope_refusals": 1, "refusals": [{"op")", "truncated"),
                 Bad(R"({"etscope_refusals": 2, "refusals": []})", "not in format version 1"),
                 Bad(R"({"etscope_refusals": 1})", "no list"),
                 Bad(refusalList(R"({"op": "a.b", "message": "m"})"), "refusal 1 lacks its backend"),
                 Bad(refusalList(R"({"op": 3})"), "op that is not a string"),
                 Bad(refusalList(R"({"handle": 1.5})"), "not a 32-bit integer"),
                 Bad(refusalList(R"({"backend": "B", "op": "a.b", "message": "m", "reason": "x"})"),
                     "not one of unknown,"),
                 Bad("WhyNoPartition: Node aten_gelu_default_7 was not partitioned because invalid dtype.",
                     "ETRecord does not have"));
    const CsvRows notes = reportRows(*openWithLog("fallback_reasons", bad.first), "diagnostics");
    CHECK_THAT(notes.at(0)["message"], holds("export.log") && holds(bad.second));
}

TEST_CASE("A log is an input, and says nothing alone", "[refusals]") {
    const ScratchFolder folder;
    const std::string log = readFile(fixture("verdicts_coreml/export.log"));
    writeFile(folder / "export.log", log);
    const std::string program = fixture("verdicts_coreml/model.pte");
    const CliRun run =
        cli({"report", "fallbacks", program, folder / "export.log", "-o", folder / "export.log"});
    CHECK(run.status == 2);
    CHECK(readFile(folder / "export.log") == log);
    CHECK(diagnosticCodes(*openPaths({program, folder / "export.log"})).contains("log-unused"));
    CHECK_THROWS_WITH(openPaths({folder / "export.log"}), holds("only a partitioner's reasons"));

    REQUIRE(cli({"export", fixture("verdicts_coreml"), "--session", folder / "saved.etscope"}).status == 0);
    CHECK(reportRows(*openPaths({folder / "saved.etscope"}), "fallbacks") ==
          reportRows(*openFixtures({"verdicts_coreml"}), "fallbacks"));
    CHECK_FALSE(isPartitionerLog(
        asBytes(R"(print(f"WhyNoPartition: Node {n} was not partitioned because {r}"))"), Progress()));
}

}  // namespace
}  // namespace etscope::test
