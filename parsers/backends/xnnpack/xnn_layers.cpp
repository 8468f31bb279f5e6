#include "parsers/backends/xnnpack/xnn_layers.h"

#include <algorithm>

#include "parsers/backends/xnnpack/lost_handles.h"

namespace etscope {
namespace {

std::vector<BlobWeight> weightsOfXnnNode(const XnnBlob& blob, const XnnNode& node) {
    constexpr XnnOpSet kBiased{XnnOp::Convolution, XnnOp::Deconvolution, XnnOp::FullyConnected};
    constexpr std::size_t kBiasInput = 2;
    std::vector<BlobWeight> weights;
    for (std::size_t input = 0; input < node.inputs.size(); ++input) {
        for (BlobWeight weight : blob.tensors[node.inputs[input]].stored) {
            if (input == kBiasInput && kBiased.contains(node.op) && weight.role == WeightRole::Weight) {
                weight.role = WeightRole::Bias;
            }
            weights.push_back(std::move(weight));
        }
    }
    return weights;
}

}  // namespace

std::optional<std::vector<BlobLayer>> xnnLayers(const Partition& partition) {
    const std::optional<XnnBlob> blob = readXnnBlob(partition.blob);
    const auto isUnplaced = [](const XnnTensor& tensor) { return tensor.constant && tensor.stored.empty(); };
    if (!blob || std::ranges::any_of(blob->tensors, isUnplaced)) {
        return std::nullopt;
    }
    std::optional<LostHandles> lost;
    std::vector<BlobLayer> layers;
    for (const XnnNodeId id : blob->nodes.ids()) {
        const XnnNode& node = blob->nodes[id];
        BlobLayer layer{.inferred = !node.handle, .weights = weightsOfXnnNode(*blob, node)};
        if (layer.weights.empty()) {
            continue;
        }
        if (!node.handle && !lost) {
            lost = findLostHandles(*blob, partition);
        }
        layer.handles = node.handle ? std::vector{*node.handle} : (*lost)[id];
        layers.push_back(std::move(layer));
    }
    return layers;
}

}  // namespace etscope
