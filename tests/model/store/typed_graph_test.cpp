#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"

namespace etscope::test {
namespace {

std::string sqlAsCsv(const std::filesystem::path& bundle, const std::string& sql) {
    const CliRun run = cli({"sql", sql, bundle.string(), "--format", "csv"});
    INFO(run.err);
    REQUIRE(run.status == 0);
    std::string text = run.out.substr(run.out.find('\n') + 1);
    std::erase(text, '\r');
    return text;
}

TEST_CASE("A node's arguments are stored by name and position", "[graph]") {
    const char* bundle = GENERATE("convnet_release_0_4", "convnet_release_0_7", "convnet_xnnpack");
    CHECK(sqlAsCsv(fixture(bundle),
                   "SELECT position, item, name, kind, value, role, weight_name FROM node_arguments WHERE "
                   "node = 'aten_convolution_default' AND position IN (0, 1, 4, 6, 8)") ==
          "0,,input,tensor,1x3x64x64 float32,input,\n"
          "1,,weight,tensor,8x3x3x3 float32,parameter,stem.conv.weight\n"
          "4,0,padding,int,1,,\n"
          "4,1,padding,int,1,,\n"
          "6,,transposed,bool,0,,\n"
          "8,,groups,int,1,,\n");
}

TEST_CASE("A dynamic size is stored as a bound", "[graph]") {
    CHECK(sqlAsCsv(fixture("llm_dynamic_forward"),
                   "SELECT size, dynamic, memory_order FROM et_result JOIN et_value USING (graph_id, "
                   "value_id) JOIN et_dimension USING (type_id) WHERE node_id = 1 ORDER BY dimension") ==
          "1,0,0\n48,1,1\n64,0,2\n");
}

TEST_CASE("Each quantised value has its parameters", "[graph]") {
    const std::filesystem::path bundle = fixture("tensors_int8");
    CHECK(sqlAsCsv(bundle,
                   "SELECT DISTINCT dtype, quant_min, quant_max, scale > 0, axis, scales_value_id NOT NULL "
                   "FROM et_quantization JOIN et_value USING (graph_id, value_id) JOIN et_type USING "
                   "(type_id) ORDER BY 2") == "int8,-128,127,1,,0\nint8,-127,127,,0,1\n");
    CHECK(sqlAsCsv(bundle,
                   "SELECT count(*) FROM et_value JOIN et_type USING (type_id) LEFT JOIN et_quantization "
                   "USING (graph_id, value_id) WHERE dtype = 'int8' AND quant_max IS NULL") == "0\n");
}

std::string oneNodeGraph(std::string_view op, std::string_view arguments) {
    return fmt::format(R"({{"graph_module": {{"graph": {{"nodes": [{{"target": "torch.ops.{}", "inputs": [
        {{"name": "self", "arg": {{"as_tensor": {{"name": "x"}}}}}}, {}],
        "outputs": [{{"as_tensor": {{"name": "y"}}}}], "metadata": {{"debug_handle": "1"}}}}],
        "outputs": [{{"as_tensor": {{"name": "y"}}}}],
        "tensor_values": {{"y": {{"dtype": 2,
            "sizes": [{{"as_int": 1}}, {{"as_int": 3}}, {{"as_int": 8}}, {{"as_int": 8}}],
            "strides": [{{"as_int": 192}}, {{"as_int": 1}}, {{"as_int": 24}}, {{"as_int": 3}}]}}}}}}}}}})",
                       op, arguments);
}

TEST_CASE("Arguments of every kind keep their kind", "[graph]") {
    const ScratchFolder folder;
    writeFile(folder / "record",
              zipped({{"ETRECORD_V0", ""},
                      {"edge_dialect_exported_program/forward", oneNodeGraph("aten.f.default", R"(
        {"name": "a", "arg": {"as_int": 2}}, {"name": "b", "arg": {"as_float": 2.0}},
        {"name": "c", "arg": {"as_floats": [Infinity, NaN]}}, {"name": "d", "arg": {"as_string": "tanh"}},
        {"name": "e", "arg": {"as_sym_ints": [{"as_int": 4}, {"as_name": "sym_size"}]}},
        {"name": "f", "arg": {"as_optional_tensors": [{"as_none": []}, {"as_tensor": {"name": "x"}}]}},
        {"name": "g", "arg": {"as_ints": []}}, {"name": "h", "arg": {"as_scalar_type": 6}},
        {"name": "i", "arg": {"as_device": {"type": "cpu"}}})")}}));
    CHECK(sqlAsCsv(folder / "record",
                   "SELECT name, item, kind, quote(value) FROM node_arguments WHERE position > 0") ==
          "a,,int,2\nb,,float,2.0\nc,0,float,Inf\nc,1,float,NULL\nd,,string,'tanh'\ne,0,int,4\ne,1,symbolic,'"
          "sym_size'\nf,0,none,NULL\nf,1,tensor,'scalar'\ng,,empty_list,NULL\nh,,dtype,'float16'\ni,,other,"
          "NULL\n");
    CHECK(sqlAsCsv(folder / "record",
                   "SELECT dimension FROM et_dimension JOIN et_value USING (type_id) WHERE is_output ORDER "
                   "BY memory_order") == "0\n2\n3\n1\n");
}

TEST_CASE("The graph that the partitioner saw is kept beside the edge graph", "[graph]") {
    const ScratchFolder folder;
    writeFile(
        folder / "record",
        zipped(
            {{"ETRECORD_V0", ""},
             {"edge_dialect_exported_program/forward",
              oneNodeGraph("aten.pow.Tensor_Scalar", R"({"name": "exponent", "arg": {"as_int": 3}})")},
             {"edge_after_transform/forward",
              oneNodeGraph(
                  "quantized_decomposed.quantize_per_channel.default",
                  R"({"name": "scales", "arg": {"as_tensor": {"name": "s"}}}, {"name": "axis", "arg": {"as_int": 1}})")}}));
    CHECK(sqlAsCsv(folder / "record",
                   "SELECT stage, op FROM et_graph JOIN et_graph_node USING (graph_id) ORDER BY stage") ==
          "after_transform,quantized_decomposed.quantize_per_channel.default\nedge,aten.pow.Tensor_Scalar\n");
    CHECK(sqlAsCsv(folder / "record",
                   "SELECT axis, scales_value_id = (SELECT value_id FROM et_operand o WHERE o.graph_id = "
                   "q.graph_id AND position = 1) FROM et_quantization q") == "1,1\n");
    CHECK(sqlAsCsv(folder / "record", "SELECT count(*) FROM et_node") == "1\n");
}

TEST_CASE("The view of handles agrees with the report of operators", "[graph][sql]") {
    const std::filesystem::path bundle = fixture("convnet_xnnpack");
    CHECK(sqlAsCsv(bundle,
                   "SELECT kind, node_op, module, source GLOB '*.py:15', shared_with FROM handles WHERE "
                   "method = 'forward' AND debug_handle = 1") ==
          "delegate_op,aten.convolution.default,stem.conv,1,0\n");
    const std::string alone =
        sqlAsCsv(bundle,
                 "SELECT debug_handles, op, module, source, per_run_ms FROM operators WHERE debug_handles != "
                 "'' AND debug_handles NOT LIKE '% %' ORDER BY per_run_ms");
    REQUIRE_FALSE(alone.empty());
    CHECK(sqlAsCsv(bundle,
                   "SELECT debug_handle, op, module, source, per_run_ms FROM handles WHERE shared_with = 0 "
                   "ORDER BY per_run_ms") == alone);
    CHECK(sqlAsCsv(bundle, "SELECT count(DISTINCT debug_handle) FROM handles") ==
          sqlAsCsv(bundle, "SELECT count(*) FROM et_handle"));
}

TEST_CASE("The view of handles names a kernel's own node, and none that is in doubt", "[graph][sql]") {
    CHECK(sqlAsCsv(fixture("llm_dynamic_forward"),
                   "SELECT instruction, node, module FROM handles WHERE instruction IN (18, 19, 23) AND "
                   "debug_handle = 23 "
                   "GROUP BY 1, 2 ORDER BY 1") ==
          "18,aten_mul_scalar,layers.0.attention\n19,aten_mul_scalar_1,layers.0.attention\n23,,layers.0."
          "attention\n");
    CHECK(sqlAsCsv(fixture("llm_int4_cache"),
                   "SELECT debug_handle, node_op FROM handles WHERE instruction = 0") ==
          "2,aten.embedding.default\n");
}

}  // namespace
}  // namespace etscope::test
