#include <array>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "schemas/program_generated.h"
#include "tests/bench/cli/inputs.h"
#include "tests/parsers/backends/made_up_call.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"

namespace etscope::bench {
namespace {

struct LayerNode {
    test::XnnTag tag;
    std::string_view op;
    /// Empty for the clamp, which XNNPACK fuses into the operator before it.
    std::string_view event;
};

constexpr std::array kLayer{
    LayerNode{test::XnnTag::FullyConnected, "linear", "Fully Connected (NC, F32) GEMM"},
    LayerNode{test::XnnTag::Clamp, "relu", ""},
    LayerNode{test::XnnTag::Add, "add", "Add (ND)"},
    LayerNode{test::XnnTag::Sigmoid, "sigmoid", "Sigmoid (NC)"},
    LayerNode{test::XnnTag::Multiply, "mul", "Multiply (ND)"},
};
constexpr int kLayerSize = kLayer.size();
constexpr int kDelegatedNodes = 10'000 / (kLayerSize - 1) * kLayerSize;
constexpr int kGraphNodes = 50'000;
constexpr int kKernels = kGraphNodes - kDelegatedNodes;

std::string_view opOf(int node) {
    return node < kDelegatedNodes ? kLayer[node % kLayerSize].op : "cumsum";
}

/// Node `i` has handle `i + 1`, and turns value `i` into value `i + 1`.
std::string valueName(int value) {
    return value == 0 ? "x" : fmt::format("aten_{}_default_{}", opOf(value - 1), value);
}

// The texts below give a node about 4 KB of JSON, as in a real record. They are escaped for JSON.

std::string stackTrace(int part) {
    constexpr std::string_view kFrame =
        R"(File \"{}\", line {}, in forward\n    x = self.{}(x, positions, mask)\n  )";
    constexpr std::string_view kLibrary =
        "/home/dev/.venv/lib/python3.11/site-packages/torch/nn/modules/container.py";
    std::string trace;
    for (const std::string_view callee : {"layers", "block", "parts"}) {
        trace += fmt::format(kFrame, "/home/dev/project/models/network.py", 20 + trace.size(), callee);
        trace += fmt::format(kFrame, kLibrary, 250, "module");
    }
    return trace + fmt::format(kFrame, "/home/dev/project/models/parts.py", 10 + part, "operation");
}

std::string moduleStack(int node) {
    std::string stack = "L__self__,,project.models.network.Network";
    std::string path;
    for (const std::string& name : {std::string("backbone"), fmt::format(".layers.{}", node / kLayerSize),
                                    std::string(".block"), fmt::format(".part{}", node % kLayerSize)}) {
        path += name;
        stack += fmt::format(";L__self__{0},{0},torch.nn.modules.container.Sequential", path);
    }
    return stack;
}

std::string history(int node) {
    std::string earlier;
    for (int pass = 0; pass < 8; ++pass) {
        earlier = fmt::format(
            R"({{\"name\": \"{0}_{1}\", \"target\": \"aten.{0}.default\", \"graph_id\": 14050061622251{2},)"
            R"( \"pass_name\": \"Interpreter_PropagateUnbackedSymInts\", \"action\": \"create\",)"
            R"( \"from_node\": [{3}]}})",
            opOf(node), node, pass, earlier);
    }
    return "[" + earlier + "]";
}

std::string nodeJson(int node) {
    return fmt::format(
        R"({{"name": "{1}", "target": "executorch.exir.dialects.edge.ops.aten.{2}.default",)"
        R"( "inputs": [{{"name": "self", "arg": {{"as_tensor": {{"name": "{0}"}}}}}},)"
        R"( {{"name": "other", "arg": {{"as_tensor": {{"name": "p_{1}"}}}}}},)"
        R"( {{"name": "size", "arg": {{"as_ints": [1, 1, 1, 8]}}}}],)"
        R"( "outputs": [{{"as_tensor": {{"name": "{1}"}}}}], "metadata": {{"stack_trace": "{4}",)"
        R"( "nn_module_stack": "{5}", "torch_fn": "{2}_{3};builtin_function_or_method.{2}",)"
        R"( "debug_handle": "{3}", "from_node": "{6}"}}}})",
        valueName(node), valueName(node + 1), opOf(node), node + 1, stackTrace(node % kLayerSize),
        moduleStack(node), history(node));
}

std::string tensorJson(std::string_view name) {
    return fmt::format(
        R"("{}": {{"dtype": 7, "sizes": [{{"as_int": 1}}, {{"as_int": 1}}, {{"as_int": 1}}, {{"as_int": 8}}],)"
        R"( "requires_grad": false, "device": {{"type": "cpu"}},)"
        R"( "strides": [{{"as_int": 8}}, {{"as_int": 8}}, {{"as_int": 8}}, {{"as_int": 1}}],)"
        R"( "storage_offset": {{"as_int": 0}}, "layout": 7}})",
        name);
}

/// Each node has a weight of its own.
std::string graphJson() {
    std::vector<std::string> nodes;
    std::vector<std::string> values{tensorJson(valueName(0))};
    std::vector<std::string> weights;
    for (int node = 0; node < kGraphNodes; ++node) {
        const std::string result = valueName(node + 1);
        nodes.push_back(nodeJson(node));
        values.push_back(tensorJson(result));
        values.push_back(tensorJson("p_" + result));
        weights.push_back(fmt::format(
            R"({{"parameter": {{"arg": {{"name": "p_{0}"}}, "parameter_name": "{0}.weight"}}}})", result));
    }
    return fmt::format(R"({{"graph_module": {{"graph": {{"nodes": [{}], "tensor_values": {{{}}}}},)"
                       R"( "signature": {{"input_specs": [{}]}}}}}})",
                       fmt::join(nodes, ", "), fmt::join(values, ", "), fmt::join(weights, ", "));
}

std::string largeRecord() {
    std::vector<std::string> kernels;
    for (int step = 1; step <= kKernels; ++step) {
        kernels.push_back(fmt::format(R"("{}": {})", step, kDelegatedNodes + step));
    }
    std::vector<int> delegated(kDelegatedNodes);
    std::iota(delegated.begin(), delegated.end(), 1);
    return test::zipped({
        {"ETRECORD_V0", ""},
        {"edge_dialect_exported_program/forward", graphJson()},
        {"edge_dialect_exported_program/forward_state_dict", ""},
        {"debug_handle_map", fmt::format(R"({{"forward": {{"0": [{}], {}}}}})", fmt::join(delegated, ", "),
                                         fmt::join(kernels, ", "))},
        {"delegate_map", R"({"forward": {"0": {"name": "XnnpackBackend", "delegate_map": {}}}})"},
    });
}

std::string largeProgram() {
    test::XnnChain chain;
    for (int node = 0; node < kDelegatedNodes; ++node) {
        chain.add({kLayer[node % kLayerSize].tag, node + 1});
    }
    const std::string blob = chain.blob();

    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<pte::Value>> values;
    for (int value = 0; value < kKernels + 2; ++value) {
        const auto tensor = pte::CreateTensor(builder, 6, builder.CreateVector<int>({1, 1, 1, 8}));
        values.push_back(pte::CreateValue(builder, pte::Content::Tensor, tensor.Union()));
    }
    const auto call = pte::CreateDelegateCall(builder, 0, builder.CreateVector<int>({0, 1}));
    std::vector steps{pte::CreateStep(builder, pte::Action::DelegateCall, call.Union())};
    for (int step = 1; step <= kKernels; ++step) {
        const auto kernel =
            pte::CreateKernel(builder, 0, builder.CreateVector<int>({step, step + 1, step + 1}));
        steps.push_back(pte::CreateStep(builder, pte::Action::Kernel, kernel.Union()));
    }
    const std::vector inputs{0};
    const std::vector outputs{kKernels + 1};
    const std::vector chains{pte::CreateChainDirect(builder, &steps)};
    const std::vector operators{pte::CreateOperatorDirect(builder, "aten::cumsum", "out")};
    const std::vector delegates{
        pte::CreateDelegateDirect(builder, "XnnpackBackend", pte::CreateBlobReference(builder))};
    const std::vector plans{pte::CreatePlanDirect(builder, "forward", &values, &inputs, &outputs, &chains,
                                                  &operators, &delegates)};
    builder.ForceVectorAlignment(blob.size(), 1, 16);
    const std::vector blobs{
        pte::CreateInlineData(builder, builder.CreateVector(asBytes(blob).data(), blob.size()))};
    pte::FinishRootBuffer(builder, pte::CreateRootDirect(builder, 0, &plans, nullptr, &blobs));
    return std::string(asText({builder.GetBufferPointer(), builder.GetSize()}));
}

void writeLargeRun(test::DumpWriter& writer, std::uint64_t& now) {
    const std::uint64_t start = now;
    for (int node = 0; node < kDelegatedNodes; ++node) {
        if (const std::string_view event = kLayer[node % kLayerSize].event; !event.empty()) {
            const std::string id = fmt::format("{} #{}", event, node / kLayerSize + 1);
            writer.add({.instruction = 0, .start = now, .end = now + 1000 + node % 7, .delegateText = id});
            now += 1010;
        }
    }
    writer.add({.name = "DELEGATE_CALL", .instruction = 0, .start = start, .end = now});
    for (int step = 1; step <= kKernels; ++step, now += 600) {
        writer.add({.name = "native_call_cumsum.out",
                    .instruction = step,
                    .start = now + 50,
                    .end = now + 500 + step % 9});
        writer.add({.name = "OPERATOR_CALL", .instruction = step, .start = now, .end = now + 550});
    }
    writer.add({.name = "Method::execute", .start = start, .end = now});
    writer.endBlock();
}

}  // namespace

void writeLargeGraph(const std::filesystem::path& folder) {
    test::writeFile(folder / kRecordName, largeRecord());
    test::writeFile(folder / kProgramName, largeProgram());
    test::DumpWriter writer;
    std::uint64_t now = 0;
    for (int run = 0; run < 5; ++run) {
        writeLargeRun(writer, now);
    }
    test::writeFile(folder / kDumpName, writer.finish());
}

}  // namespace etscope::bench
