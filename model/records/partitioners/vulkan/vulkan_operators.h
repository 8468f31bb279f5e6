// The operators of Vulkan's registry, and what it asks of each.
#pragma once

#include "model/records/partitioners/operator_table.h"

namespace etscope {

struct VulkanDemands {
    /// Sets of types.
    static constexpr unsigned kFloats = 1;
    static constexpr unsigned kIntegers = 2;
    static constexpr unsigned kBools = 4;
    /// Also int8, uint8 and float64.
    static constexpr unsigned kAnyType = 15;

    enum class Storage {
        /// A buffer, of any rank.
        Any,
        FourDimensions,
        /// Only a texture, with four channels to a texel.
        Texture,
        /// A buffer along the last dimension, and otherwise a texture.
        ByReducedDims,
    };

    unsigned inputs = kAnyType;
    Storage storage = Storage::FourDimensions;
    NodeRule rule = nullptr;
    /// Where they differ from `inputs`.
    unsigned firstInput = inputs;
    unsigned result = firstInput;
    bool resizes = true;
};

const OperatorTable<VulkanDemands>& vulkanOperators();

}  // namespace etscope
