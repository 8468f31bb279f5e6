#include "parsers/backends/vulkan/vulkan_step.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "parsers/backends/common/blob_buffer.h"
#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "schemas/vulkan_graph_generated.h"

namespace etscope {
namespace {

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

/// The backend's passes fuse most other operators in some pattern, and views need no shader.
int vulkanSkipCost(std::string_view family) {
    return isVulkanHeavy(family) ? kSkipUnexplained : kSkipPlausible;
}

VulkanStep vulkanStepOfNodes(const PartitionIndex& index, std::span<const Node* const> nodes) {
    // Enough for any decomposed operator; an unrolled loop only repeats its forms.
    constexpr std::size_t kMostForms = 32;
    VulkanStep step;
    for (const Node* node : nodes.first(std::min(nodes.size(), kMostForms))) {
        const Shape* shape = index.outputShape(*node);
        step.forms.push_back(
            {vulkanFamily(node->op), shape != nullptr ? std::optional(*shape) : std::nullopt});
    }
    return step;
}

}  // namespace

std::string vulkanFamily(std::string_view op) {
    std::string_view name = bareOpName(op);
    name.remove_prefix(name.starts_with('_') ? 1 : 0);
    name.remove_suffix(name.ends_with("_copy") ? std::string_view("_copy").size() : 0);
    if (mentions(name, "conv") && !mentions(name, "convert")) {
        return "convolution";
    }
    if (isAmong(name, {"addmm", "bmm", "mm", "matmul", "weight_int8pack_mm"}) || name.starts_with("linear") ||
        name.ends_with("_linear")) {
        return "matmul";
    }
    if (isAmong(name, {"clamp", "hardtanh", "relu"})) {
        return "clamp";
    }
    if (isAmong(name, {"squeeze", "unsqueeze", "view"})) {
        return "view";
    }
    if (isAmong(name, {"clone_dim_order", "to", "to_dim_order"})) {
        return "clone";
    }
    return std::string(name.starts_with("max_pool2d") ? "max_pool2d" : name);
}

std::string vulkanFamilyOfShader(std::string_view shader) {
    constexpr auto kPrefixes = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"addmm", "matmul"},
        {"avg_pool2d", "avg_pool2d"},
        {"binary_add", "add"},
        {"binary_div", "div"},
        {"binary_mul", "mul"},
        {"binary_sub", "sub"},
        {"clamp", "clamp"},
        {"conv1d", "convolution"},
        {"conv2d", "convolution"},
        {"conv_transpose2d", "convolution"},
        {"gelu", "gelu"},
        {"linear", "matmul"},
        {"matmul", "matmul"},
        {"max_pool2d", "max_pool2d"},
        {"native_layer_norm", "native_layer_norm"},
        {"sigmoid", "sigmoid"},
        {"softmax", "softmax"},
    });
    for (const auto& [prefix, family] : kPrefixes) {
        if (shader.starts_with(prefix)) {
            return std::string(family);
        }
    }
    return {};
}

bool isVulkanHeavy(std::string_view family) {
    return isAmong(family, {"convolution", "matmul"});
}

bool isVulkanGlue(std::string_view family) {
    return isAmong(family, {"clone", "view", "permute"});
}

std::vector<VulkanStep> vulkanStepsOfRecord(const PartitionIndex& index) {
    std::vector<VulkanStep> steps;
    for (const PartitionIndex::Slot& slot : index.slots()) {
        if (slot.nodes.empty()) {
            continue;
        }
        VulkanStep& step = steps.emplace_back(vulkanStepOfNodes(index, slot.nodes));
        step.skipCost = slot.certain ? vulkanSkipCost(step.forms.front().family) : kSkipExpected;
        step.handle = slot.handle;
    }
    return steps;
}

std::vector<VulkanStep> vulkanStepsOfBlob(Bytes blob) {
    const BlobBuffer buffer(blob, "VH00");
    const auto* graph = buffer.root<fb::vulkan::Graph>("VK00");
    if (graph == nullptr || graph->calls() == nullptr || graph->values() == nullptr) {
        return {};
    }
    std::vector<VulkanStep> steps;
    for (const fb::vulkan::Call* call : *graph->calls()) {
        if (call->name() == nullptr || call->arguments() == nullptr || call->arguments()->size() == 0) {
            continue;
        }
        constexpr std::size_t kLongestName = 256;
        VulkanForm form{vulkanFamily(call->name()->string_view().substr(0, kLongestName))};
        const auto result =
            static_cast<flatbuffers::uoffset_t>(call->arguments()->Get(call->arguments()->size() - 1));
        if (result < graph->values()->size()) {
            if (const fb::vulkan::Tensor* tensor = graph->values()->Get(result)->content_as_Tensor()) {
                form.output = blobShape(tensor->dims());
            }
        }
        const int skipCost = vulkanSkipCost(form.family);
        steps.push_back({{std::move(form)}, skipCost});
    }
    return steps;
}

}  // namespace etscope
