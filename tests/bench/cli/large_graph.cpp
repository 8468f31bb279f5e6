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

// Node `i` has handle `i + 1`, and turns value `i` into value `i + 1`.
std::string nodeJson(int node) {
    const std::string_view op = node < kDelegatedNodes ? kLayer[node % kLayerSize].op : "cumsum";
    return fmt::format(
        R"({{"name": "v{1}", "target": "executorch.exir.dialects.edge.ops.aten.{2}.default",)"
        R"( "inputs": [{{"name": "self", "arg": {{"as_tensor": {{"name": "v{0}"}}}}}}],)"
        R"( "outputs": [{{"as_tensor": {{"name": "v{1}"}}}}], "metadata": {{"debug_handle": "{1}",)"
        R"( "stack_trace": "File \"/src/model.py\", line {5}, in forward\n    x = self.part @ x",)"
        R"( "nn_module_stack": "s,,m.Net;l,layers.{3},m.Layer;p,layers.{3}.part{4},m.Part"}}}})",
        node, node + 1, op, node / kLayerSize, node % kLayerSize, 10 + node % kLayerSize);
}

std::string largeRecord() {
    std::vector<std::string> nodes;
    std::vector<std::string> values;
    std::vector<std::string> kernels;
    for (int node = 0; node <= kGraphNodes; ++node) {
        values.push_back(fmt::format(R"("v{}": {{"dtype": 7, "sizes": [{{"as_int": 8}}]}})", node));
        if (node < kGraphNodes) {
            nodes.push_back(nodeJson(node));
        }
        if (node > kDelegatedNodes) {
            kernels.push_back(fmt::format(R"("{}": {})", node - kDelegatedNodes, node));
        }
    }
    std::vector<int> delegated(kDelegatedNodes);
    std::iota(delegated.begin(), delegated.end(), 1);
    return test::zipped({
        {"ETRECORD_V0", ""},
        {"edge_dialect_exported_program/forward",
         fmt::format(R"({{"graph_module": {{"graph": {{"nodes": [{}], "tensor_values": {{{}}}}}}}}})",
                     fmt::join(nodes, ", "), fmt::join(values, ", "))},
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
        const auto tensor = pte::CreateTensor(builder, 6, builder.CreateVector<int>({8}));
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
