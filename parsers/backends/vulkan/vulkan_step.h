// What a Vulkan partition is expected to run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"
#include "parsers/backends/common/partition_index.h"

namespace etscope {

/// One name for an operator, its fused and quantised forms and its shaders: `convolution` for
/// `aten.convolution.default` and `et_vk.conv_with_clamp.default`.
std::string vulkanFamily(std::string_view op);

/// The family that a shader's name suggests, for ids that name no operator. Empty when it suggests none.
std::string vulkanFamilyOfShader(std::string_view shader);

/// Whether the backend adds and drops operators of this family to suit its layouts.
bool isVulkanGlue(std::string_view family);

/// Whether the family is one that others are fused into, and that is hardly ever fused itself.
bool isVulkanHeavy(std::string_view family);

/// An operator that a step may be.
struct VulkanForm {
    std::string family;
    std::optional<Shape> output;
};

struct VulkanStep {
    /// Several when the record's nodes share a handle.
    std::vector<VulkanForm> forms;
    int skipCost = 0;
    /// Blobs hold none.
    std::optional<DebugHandle> handle;
};

std::vector<VulkanStep> vulkanStepsOfRecord(const PartitionIndex& index);

/// Empty when the bytes are not a Vulkan blob, or are damaged.
std::vector<VulkanStep> vulkanStepsOfBlob(Bytes blob);

}  // namespace etscope
