#include "model/records/partitioners/partitioner.h"

#include "model/records/partitioners/vulkan/vulkan_partitioner.h"
#include "model/records/partitioners/xnnpack/xnnpack_partitioner.h"

namespace etscope {

const Partitioner* partitionerOf(std::string_view backendId) {
    if (backendId == "XnnpackBackend") {
        return &xnnpackPartitioner();
    }
    return backendId == "VulkanBackend" ? &vulkanPartitioner() : nullptr;
}

}  // namespace etscope
