#include "parsers/backends/vulkan/vulkan_layers.h"

#include <array>

#include "parsers/backends/common/blob_buffer.h"
#include "schemas/vulkan_graph_generated.h"

namespace etscope {
namespace {

constexpr auto kVulkanDatatypes = std::to_array<std::string_view>(
    {"bool", "uint8", "int8", "int32", "float16", "float32", "float64", "int64"});

std::optional<BlobWeight> vulkanWeight(Bytes blob, const fb::vulkan::Graph& graph, std::int32_t argument) {
    const auto value = static_cast<flatbuffers::uoffset_t>(argument);
    const fb::vulkan::Tensor* tensor =
        value < graph.values()->size() ? graph.values()->Get(value)->content_as_Tensor() : nullptr;
    if (tensor == nullptr ||
        static_cast<flatbuffers::uoffset_t>(tensor->constant()) >= graph.constants()->size()) {
        return std::nullopt;
    }
    const fb::vulkan::Constant& constant =
        *graph.constants()->Get(static_cast<flatbuffers::uoffset_t>(tensor->constant()));
    std::optional<BlobWeight> weight = blobWeight(blob, constant.key(), constant.offset(), constant.size());
    if (weight) {
        const auto datatype = static_cast<std::uint8_t>(tensor->datatype());
        weight->type.dtype = datatype < kVulkanDatatypes.size() ? kVulkanDatatypes[datatype] : "";
        weight->type.shape = blobShape(tensor->dims());
    }
    return weight;
}

}  // namespace

std::optional<std::vector<BlobLayer>> vulkanLayers(Bytes blob) {
    const BlobBuffer buffer(blob, "VH00");
    const auto* graph = buffer.root<fb::vulkan::Graph>("VK00");
    if (graph == nullptr || graph->calls() == nullptr || graph->values() == nullptr ||
        graph->constants() == nullptr) {
        return std::nullopt;
    }
    // No operator has more, and the calls of a damaged blob may all share one long list.
    constexpr flatbuffers::uoffset_t kMostArguments = 32;
    std::vector<BlobLayer> layers;
    for (const fb::vulkan::Call* call : *graph->calls()) {
        if (call->arguments() == nullptr || call->arguments()->size() > kMostArguments) {
            return std::nullopt;
        }
        BlobLayer layer;
        for (const std::int32_t argument : *call->arguments()) {
            if (std::optional<BlobWeight> weight = vulkanWeight(blob, *graph, argument)) {
                layer.weights.push_back(std::move(*weight));
            }
        }
        if (!layer.weights.empty()) {
            layers.push_back(std::move(layer));
        }
    }
    return layers;
}

}  // namespace etscope
