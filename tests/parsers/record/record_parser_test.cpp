#include "parsers/record/record_parser.h"

#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

constexpr const char* kEdgeForward = "edge_dialect_exported_program/forward";

ExportRecord recordIn(std::string_view fixtureName) {
    return parseRecord(asBytes(readFile(fixture(fixtureName))), Progress());
}

ExportRecord recordOf(NamedFiles entries) {
    entries.emplace_back("ETRECORD_V0", "");
    return parseRecord(asBytes(zipped(entries)), Progress());
}

std::string nodeJson(std::string_view name, int handle,
                     std::string_view argument = R"({"as_tensor": {"name": "x"}})") {
    return fmt::format(
        R"({{"target": "torch.ops.aten.{0}.default", "inputs": [{{"name": "self", "arg": {2}}}],
        "outputs": [{{"as_tensor": {{"name": "{0}"}}}}], "metadata": {{"debug_handle": "{1}"}}}})",
        name, handle, argument);
}

std::string graphJson(const std::vector<std::string>& nodes, std::string_view more = "") {
    return fmt::format(R"({{"graph_module": {{"graph": {{"nodes": [{}]{}}}}}}})", fmt::join(nodes, ", "),
                       more);
}

std::string bodyJson(const std::string& node) {
    return R"({"as_graph": {"name": "body", "graph": {"nodes": [)" + node + "]}}}";
}

/// One `handle name module` per node, separated by commas.
std::string outlineOf(const Graph& graph) {
    std::vector<std::string> nodes;
    for (const Node& node : graph.nodes) {
        nodes.push_back(fmt::format("{} {}{}", node.handle.value_or(DebugHandle(-1)).value(), node.name,
                                    node.moduleStack ? " " + graph.innermostModule(*node.moduleStack) : ""));
    }
    return fmt::to_string(fmt::join(nodes, ", "));
}

TEST_CASE("Each node of a long graph keeps its own module, stack and origin", "[record][threads]") {
    constexpr std::size_t kNodes = 4200;
    std::vector<std::string> nodes;
    for (std::size_t i = 0; i < kNodes; ++i) {
        nodes.push_back(
            fmt::format(R"({{"metadata": {{"nn_module_stack": "s,,Net;k,m{0},M", "torch_fn": "f{0}",)"
                        R"( "stack_trace": "File \"a.py\", line {1}, in f"}}}})",
                        i, i % 7));
    }
    const Graph graph = recordOf({{kEdgeForward, graphJson(nodes)}}).methods.at(0).graph;
    REQUIRE(graph.nodes.size() == kNodes);
    CHECK(graph.moduleFrames.size() == kNodes + 1);
    CHECK(graph.stackTraces.size() == 7);
    int wrong = 0;
    for (const NodeId id : graph.nodes.ids()) {
        const Node& node = graph.nodes[id];
        const bool right =
            graph.innermostModule(node.moduleStack.value()) == fmt::format("m{}", id.value()) &&
            graph.stackTraces[node.stackTrace.value()].at(0).line == id.value() % 7 &&
            node.originalOp == fmt::format("f{}", id.value());
        wrong += right ? 0 : 1;
    }
    CHECK(wrong == 0);

    nodes.front() = R"({"metadata": {"nn_module_stack": "k,)" + std::string(300, '.') + R"(,M"}})";
    CHECK_THROWS_WITH(recordOf({{kEdgeForward, graphJson(nodes)}}), holds("over the limit"));
}

TEST_CASE("Keys and strings read alike with and without escapes", "[record]") {
    const std::string node = R"({"n\u0061me": "a\"b\\" , "target": "aten.add.Tensor"
        , "metadata": {"debug_handle": "\u0037", "torch_fn": ""}})";
    const ExportRecord record = recordOf({{kEdgeForward, graphJson({node})}});
    const Node& read = record.methods.at(0).graph.nodes[NodeId(0)];
    CHECK(read.name == R"(a"b\)");
    CHECK(read.op == "aten.add.Tensor");
    CHECK(read.handle == DebugHandle(7));
    CHECK(read.originalOp.empty());
}

TEST_CASE("Records of three releases describe the same first node", "[record]") {
    for (const std::string bundle : {"convnet_release_0_4", "convnet_release_0_7", "convnet_xnnpack"}) {
        const RecordedMethod method = recordIn(bundle + "/etrecord.bin").methods.at(0);
        const Graph& graph = method.graph;
        const Node& node = graph.nodes[NodeId(0)];
        CHECK(method.name == "forward");
        CHECK(node.name == "aten_convolution_default");
        CHECK(node.op == "aten.convolution.default");
        CHECK(node.originalOp == (bundle == "convnet_xnnpack" ? "aten.conv2d.default" : "conv2d"));
        CHECK(graph.innermostModule(node.moduleStack.value()) == "stem.conv");
        CHECK(sourceFrame(graph.stackTraces[node.stackTrace.value()])->line == 15);
        CHECK(graph.values[node.inputs.at(0)].type == TensorType{"float32", {{1}, {3}, {64}, {64}}});
        CHECK_FALSE(graph.values[node.inputs.at(0)].isWeight());
        CHECK(graph.values[node.inputs.at(1)].isWeight());
        CHECK(graph.values[node.outputs.at(0)].producer == NodeId(0));
        CHECK(graph.stackTraces.size() < graph.nodes.size() / 2);
        CHECK(method.instructions.at(InstructionId(0)).backend == "XnnpackBackend");
        CHECK_FALSE(method.instructions.at(InstructionId(1)).isDelegate);
    }
}

TEST_CASE("A record's delegate map and bounded sizes are read", "[record]") {
    const DelegateMap map =
        recordIn("delegate_map/etrecord.bin").methods.at(0).instructions.at(InstructionId(0)).delegateMap;
    CHECK(map.at("1") == std::vector{DebugHandle(3), DebugHandle(4)});

    const Graph graph = recordIn("llm_dynamic_forward/etrecord.bin").methods.at(0).graph;
    CHECK_FALSE(graph.nodes[NodeId(0)].moduleStack);
    CHECK(formatShape(graph.values[graph.nodes[NodeId(1)].outputs.at(0)].type.shape) == "1x≤48x64");
}

TEST_CASE("A record with only export modules has a graph for each method", "[record]") {
    const ExportRecord record = recordIn("export_modules_only/etrecord.bin");
    REQUIRE(record.methods.size() == 3);
    for (const RecordedMethod& method : record.methods) {
        CHECK_FALSE(method.graph.nodes.empty());
    }
}

TEST_CASE("A graph saved after lowering reads like the one saved before", "[record]") {
    const Graph lowered = recordIn("records/saved_after_lowering.bin").methods.at(0).graph;
    CHECK(outlineOf(lowered) == outlineOf(recordIn("records/saved_before_lowering.bin").methods.at(0).graph));
    const Node& kernel = lowered.nodes[NodeId(2)];
    REQUIRE(kernel.inputs.size() == 1);
    CHECK(lowered.values[kernel.inputs[0]].producer == NodeId(1));
    CHECK(lowered.nodes[NodeId(3)].inputs == kernel.outputs);
}

TEST_CASE("A deflated record without its weights reads the same", "[record]") {
    NamedFiles entries = unzipped(readFile(fixture("convnet_xnnpack/etrecord.bin")));
    std::erase_if(entries, [](const auto& entry) { return entry.first.ends_with("_state_dict"); });
    const ExportRecord repacked = parseRecord(asBytes(zipped(entries, Packing::Deflated)), Progress());
    REQUIRE(repacked.methods.size() == 1);
    CHECK(outlineOf(repacked.methods[0].graph) ==
          outlineOf(recordIn("convnet_xnnpack/etrecord.bin").methods[0].graph));
}

TEST_CASE("Weights are never read", "[record]") {
    const std::string zip = zipped({{"ETRECORD_V0", ""},
                                    {kEdgeForward, graphJson({nodeJson("relu", 1)})},
                                    {std::string(kEdgeForward) + "_state_dict", "some weights"}});
    // Reading them would fail their checksum.
    CHECK(parseRecord(asBytes(replacedAll(zip, "some weights", "other things")), Progress()).methods.size() ==
          1);
}

TEST_CASE("Python's JSON and the unions of early releases are read", "[record]") {
    const std::string argument =
        R"({"as_none": null, "as_optional_tensors": [{"as_none": [], "as_tensor": null},
        {"as_none": null, "as_tensor": "x"}], "as_int": null})";
    const std::string graph =
        graphJson({nodeJson("a", 0, R"({"as_float": -Infinity})"),
                   nodeJson("b", 1, R"({"as_floats": [NaN, Infinity]})"),
                   nodeJson("c", 2, R"({"as_int": null, "as_float": NaN})"),
                   replacedAll(nodeJson("d", 7, argument), "7", "None")},
                  R"(, "tensor_values": {"x": {"meta": {"dtype": 13, "sizes": [{"as_expr": null, "as_int": 3},
           {"as_expr": {"expr_str": "s0"}}, {"as_expr": {"expr_str": "2*s1"}}]}}})");
    const Graph read =
        recordOf({{kEdgeForward, R"({"range_constraints": {"s0": {"min_val": 2, "max_val": Infinity},
        "s1": {"min_val": -Infinity, "max_val": 8}}, )" +
                                     graph.substr(1)}})
            .methods.at(0)
            .graph;
    CHECK(outlineOf(read) == "0 a, 1 b, 2 c, -1 d");
    const TensorType type = read.values[read.nodes[NodeId(3)].inputs.at(0)].type;
    CHECK(type.dtype == "bfloat16");
    CHECK(formatShape(type.shape) == "3x?x≤16");
}

TEST_CASE("Maps may be empty or null, and hold nulls and bare integers", "[record]") {
    CHECK(recordOf({}).methods.empty());
    const std::string empty = GENERATE("{}", "null");
    const std::string graph = graphJson({nodeJson("relu", 1)});
    CHECK(
        recordOf(
            {{"edge_dialect_exported_program", graph}, {"debug_handle_map", empty}, {"delegate_map", empty}})
            .methods.at(0)
            .name == "forward");

    const auto instructions = recordOf({{"debug_handle_map", R"({"m": {"0": [3, null, 1, 3]}})"},
                                        {"delegate_map", R"({"m": {"0": {"name": "B", "delegate_map": null},
                                                                   "2": {"name": "C", "delegate_map": {"op": 4}}}})"}})
                                  .methods.at(0)
                                  .instructions;
    CHECK(instructions.at(InstructionId(0)).handles ==
          std::vector{DebugHandle(3), DebugHandle(1), DebugHandle(3)});
    CHECK(instructions.at(InstructionId(2)).delegateMap.at("op") == std::vector{DebugHandle(4)});
}

TEST_CASE("Each method finds its own graph", "[record]") {
    const std::string relu = graphJson({nodeJson("relu", 1)});
    SECTION("a lone method is saved as forward") {
        const ExportRecord record =
            recordOf({{kEdgeForward, relu}, {"debug_handle_map", R"({"encode": {"0": 1}})"}});
        REQUIRE(record.methods.size() == 1);
        CHECK(record.methods[0].name == "encode");
        CHECK(outlineOf(record.methods[0].graph) == "1 relu");
    }
    SECTION("before release 1.2 only forward has one") {
        const ExportRecord record = recordOf({{"edge_dialect_exported_program", relu},
                                              {"debug_handle_map", R"({"other": {}, "forward": {}})"}});
        CHECK(record.methods.at(0).graph.nodes.empty());
        CHECK(outlineOf(record.methods.at(1).graph) == "1 relu");
    }
    SECTION("a method may be named like a companion entry") {
        const std::string entry = "edge_dialect_exported_program/get_constants";
        CHECK(recordOf({{entry, relu}, {entry + "_state_dict", ""}}).methods.at(0).name == "get_constants");
    }
    SECTION("among extra modules, the one with the map's handles") {
        const ExportRecord record = recordOf({{"aten/forward", graphJson({nodeJson("linear", 5)})},
                                              {"edge/forward", relu},
                                              {"debug_handle_map", R"({"forward": {"0": 1}})"}});
        CHECK(outlineOf(record.methods.at(0).graph) == "1 relu");
    }
}

TEST_CASE("Handles name the graph after the transform passes, if it has them", "[record]") {
    const auto methodWith = [](const std::vector<std::string>& transformed) {
        return recordOf({{kEdgeForward, graphJson({nodeJson("a", 1), nodeJson("b", 2), nodeJson("c", 3)})},
                         {"edge_after_transform/forward", graphJson(transformed)},
                         {"debug_handle_map", R"({"forward": {"0": 1, "1": [2, 3]}})"}})
            .methods.at(0);
    };
    // Handle 3 was given out after the passes, and is in the earlier graph by chance.
    const RecordedMethod renumbered = methodWith({nodeJson("b", 1), nodeJson("c", 2)});
    CHECK(outlineOf(renumbered.graph) == "1 b, 2 c");
    CHECK(renumbered.graph.stage == GraphStage::AfterTransform);
    CHECK(outlineOf(renumbered.otherStage.value_or(Graph())) == "1 a, 2 b, 3 c");
    CHECK(outlineOf(methodWith({nodeJson("b", 8), nodeJson("c", 9)}).graph) == "1 a, 2 b, 3 c");
}

TEST_CASE("A control-flow body comes before its owner, to a bounded depth", "[record]") {
    std::string node = nodeJson("cond", 1, bodyJson(nodeJson("sin", 2)));
    CHECK(outlineOf(recordOf({{kEdgeForward, graphJson({node})}}).methods.at(0).graph) == "2 sin, 1 cond");
    for (int level = 0; level < 40; ++level) {
        node = nodeJson("cond", 1, bodyJson(node));
    }
    CHECK_THROWS_WITH(recordOf({{kEdgeForward, graphJson({node})}}), holds("over the limit"));
}

TEST_CASE("A damaged record is refused with its cause", "[record]") {
    const std::string whole = readFile(fixture("twin_methods/etrecord.bin"));
    CHECK_THROWS_WITH(parseRecord(asBytes(whole).first(whole.size() / 2), Progress()), holds("truncated"));
    CHECK_THROWS_WITH(parseRecord(asBytes(zipped({{"a", "b"}})), Progress()), holds("not an ETRecord"));
    for (const std::string& text : {std::string(), graphJson({nodeJson("a", 1)}).substr(0, 90),
                                    graphJson({"7"}), std::string(100'000, '[')}) {
        CHECK_THROWS_WITH(recordOf({{kEdgeForward, text}}), holds(kEdgeForward));
    }
}

}  // namespace
}  // namespace etscope::test
