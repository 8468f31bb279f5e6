#include "parsers/backends/xnnpack/xnn_graph.h"

#include <algorithm>
#include <array>

#include "parsers/backends/common/labels.h"
#include "parsers/backends/xnnpack/xnn_blob.h"

namespace etscope {
namespace {

/// In the order of XnnOp.
constexpr auto kXnnNodeTitles = std::to_array<std::string_view>({"Add",
                                                                 "Divide",
                                                                 "Maximum",
                                                                 "Minimum",
                                                                 "Multiply",
                                                                 "PReLU",
                                                                 "Subtract",
                                                                 "Abs",
                                                                 "Ceiling",
                                                                 "Clamp",
                                                                 "Convert",
                                                                 "Cosine",
                                                                 "ELU",
                                                                 "Exp",
                                                                 "Floor",
                                                                 "GELU",
                                                                 "HardSwish",
                                                                 "Leaky ReLU",
                                                                 "Log",
                                                                 "Negate",
                                                                 "Reciprocal Square Root",
                                                                 "Sigmoid",
                                                                 "Sine",
                                                                 "Square",
                                                                 "Square Root",
                                                                 "Tanh",
                                                                 "ArgMax Pooling",
                                                                 "Scaled Dot-Product Attention",
                                                                 "Average Pooling",
                                                                 "Batch Matrix Multiply",
                                                                 "Concatenate",
                                                                 "Convolution",
                                                                 "Copy",
                                                                 "Deconvolution",
                                                                 "Fully Connected",
                                                                 "Max Pooling",
                                                                 "Mean",
                                                                 "Constant Pad",
                                                                 "Reshape",
                                                                 "Resize Bilinear",
                                                                 "Slice",
                                                                 "Softmax",
                                                                 "Transpose"});
static_assert(kXnnNodeTitles.size() == static_cast<std::size_t>(XnnOp::AnyBinary));

std::int64_t xnnConstantBytes(const TensorType& type) {
    // No file is this large, and sums of such sizes cannot overflow.
    constexpr std::uint64_t kMostElements = std::uint64_t{1} << 36;
    const std::uint64_t bits = type.dtype.ends_with("32")   ? 32
                               : type.dtype.ends_with("16") ? 16
                               : type.dtype.ends_with('4')  ? 4
                                                            : 8;
    return static_cast<std::int64_t>((std::min(elementCount(type.shape), kMostElements) * bits + 7) / 8);
}

}  // namespace

std::optional<BlobGraph> xnnGraphOf(const Partition& partition) {
    const std::optional<XnnBlob> blob = readXnnBlob(partition.blob);
    if (!blob) {
        return std::nullopt;
    }
    BlobGraph graph;
    for (const XnnTensor& tensor : blob->tensors) {
        const BlobTensorId id = graph.tensors.add({tensor.type});
        if (tensor.constant) {
            graph.tensors[id].constantBytes = xnnConstantBytes(tensor.type);
            continue;
        }
        if (partition.dynamic) {
            markAsBounds(graph.tensors[id].type);
        }
        if (tensor.external) {
            (tensor.producer ? graph.outputs : graph.inputs).push_back(id);
        }
    }
    for (auto* side : {&graph.inputs, &graph.outputs}) {
        std::ranges::stable_sort(
            *side, {}, [&](BlobTensorId id) { return blob->tensors[XnnTensorId(id.value())].argument; });
    }
    for (const XnnNode& node : blob->nodes) {
        if (!node.output) {
            return std::nullopt;
        }
        graph.nodes.push_back({.op = kXnnNodeTitles.at(static_cast<std::size_t>(node.op)),
                               .handle = node.handle,
                               .output = BlobTensorId(node.output->value())});
        for (const XnnTensorId input : node.inputs) {
            graph.nodes.back().inputs.emplace_back(input.value());
        }
    }
    return graph;
}

}  // namespace etscope
