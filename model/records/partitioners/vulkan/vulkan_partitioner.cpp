// The order of Vulkan's checks, and those that hold for all of its operators.
#include "model/records/partitioners/vulkan/vulkan_partitioner.h"

#include <array>

#include <fmt/ranges.h>

#include "model/records/partitioners/vulkan/argument_rules.h"
#include "model/records/partitioners/vulkan/vulkan_operators.h"

namespace etscope {
namespace {

/// Zero for a type that Vulkan does not have at all.
unsigned vulkanTypeSet(std::string_view dtype) {
    if (dtype == "float32" || dtype == "float16") {
        return VulkanDemands::kFloats;
    }
    if (dtype == "int32" || dtype == "int64") {
        return VulkanDemands::kIntegers;
    }
    if (dtype == "bool") {
        return VulkanDemands::kBools;
    }
    return dtype == "int8" || dtype == "uint8" || dtype == "float64" ? VulkanDemands::kAnyType : 0;
}

RuleResult vulkanTakesType(std::string_view noun, const std::string& dtype, unsigned allowed) {
    if ((vulkanTypeSet(dtype) & ~allowed) == 0) {
        return std::nullopt;
    }
    std::vector<std::string_view> names;
    for (const char* name : {"float32", "float16", "int32", "int64", "bool"}) {
        if ((vulkanTypeSet(name) & allowed) != 0) {
            names.emplace_back(name);
        }
    }
    return objection(Reason::Dtype, "tensor-type", "{} is {}; Vulkan supports only {} there.", noun, dtype,
                     fmt::join(names, ", "));
}

RuleResult vulkanTakesTypes(const OfferedNode& node, const VulkanDemands& demands) {
    RuleResult found;
    for (std::size_t position = 0; !found && position < node.inputCount(); ++position) {
        found = vulkanTakesType("An input", node.input(position).type.dtype,
                                position == 0 ? demands.firstInput : demands.inputs);
    }
    return found ? found : vulkanTakesType("The result", node.output().type.dtype, demands.result);
}

bool vulkanWasGiven(const PartitionerContext& context, std::string_view option) {
    return context.compileSpecs.find(option) != std::string::npos;
}

/// Whether the shape fits with four neighbours along one of the texture's axes in each texel.
bool fitsTexture(const Shape& shape, std::size_t packedAxis) {
    constexpr std::array kLimits{16384.0, 16384.0, 2048.0};
    for (std::size_t axis = 0; axis < kLimits.size(); ++axis) {
        const std::int64_t size = axis < shape.size() ? shape[shape.size() - 1 - axis].size : 1;
        const std::int64_t texels = axis == packedAxis ? (size - 1) / 4 + 1 : size;
        const std::int64_t batch = axis == 2 && shape.size() == 4 ? shape.front().size : 1;
        if (static_cast<double>(texels) * static_cast<double>(batch) > kLimits.at(axis)) {
            return false;
        }
    }
    return true;
}

RuleResult vulkanCanStore(const OfferedNode& node, const VulkanDemands& demands,
                          const PartitionerContext& context) {
    using enum VulkanDemands::Storage;
    if (demands.storage == Any || node.outputCount() == 0 ||
        (demands.storage == ByReducedDims && vulkan_rules::reducesOnlyLastDimension(node))) {
        return std::nullopt;
    }
    for (const TensorType* type : node.tensors()) {
        if (type->shape.size() > 4) {
            return objection(Reason::Rank, "tensor-rank",
                             "A tensor has {} dimensions; Vulkan supports at most 4 here.",
                             type->shape.size());
        }
    }
    if (demands.storage == FourDimensions || vulkanWasGiven(context, "texture_limits_")) {
        return std::nullopt;
    }
    // These choose among the three packings.
    const bool packsFreely = demands.storage == ByReducedDims ||
                             (node.overload() == "convolution.default" && rankOf(node.input()) == 3);
    for (const GraphValue* value : {&node.input(), &node.output()}) {
        const Shape& shape = value->type.shape;
        if (!fitsTexture(shape, 2) && !(packsFreely && (fitsTexture(shape, 0) || fitsTexture(shape, 1)))) {
            return objection(
                Reason::Argument, "texture-size",
                "A tensor's shape is {}; Vulkan needs it to fit in a texture of at most 16384x16384x2048.",
                formatShape(shape));
        }
    }
    return std::nullopt;
}

RuleResult vulkanOptionBars(const OfferedNode& node, const PartitionerContext& context,
                            std::string_view option, std::string_view endOfDtype) {
    for (const TensorType* type : node.tensors()) {
        if (node.outputCount() > 0 && type->dtype.ends_with(endOfDtype) && vulkanWasGiven(context, option)) {
            return objection(Reason::Dtype, "type-by-option",
                             "A tensor is {}, and Vulkan's partitioner was given the option {}.", type->dtype,
                             option);
        }
    }
    return std::nullopt;
}

RuleResult vulkanOptionsAllow(const OfferedNode& node, const VulkanDemands& demands,
                              const PartitionerContext& context) {
    if (demands.resizes || !vulkanWasGiven(context, "require_dynamic_shapes=1")) {
        return vulkanOptionBars(node, context, "skip_bool_tensors=1", "bool");
    }
    return objection(Reason::DynamicShape, "no-resizing",
                     "Vulkan does not support dynamic shapes for {}, and its partitioner was given the "
                     "option require_dynamic_shapes=1.",
                     nodeStem(node.op()));
}

class VulkanPartitioner final : public Partitioner {
public:
    RuleResult judge(const OfferedNode& node, const PartitionerContext& context) const override {
        // Its own operators come from passes that run only for nodes that it has taken.
        if (node.op().starts_with("et_vk.")) {
            return std::nullopt;
        }
        for (const TensorType* type : node.tensors()) {
            if (node.outputCount() > 0 && !type->dtype.empty() && vulkanTypeSet(type->dtype) == 0) {
                return objection(Reason::Dtype, "tensor-type",
                                 "A tensor is {}, which Vulkan does not support.", type->dtype);
            }
        }
        if (RuleResult found = vulkanOptionBars(node, context, "downcast_64_bit=0", "64")) {
            return found;
        }
        const VulkanDemands* demands = vulkanOperators().find(node.overload());
        if (demands == nullptr) {
            return vulkanOperators().lacks(node.op());
        }
        if (!node.isTyped()) {
            return std::nullopt;
        }
        RuleResult found = vulkanTakesTypes(node, *demands);
        if (!found && demands->rule != nullptr) {
            found = demands->rule(node);
        }
        if (!found) {
            found = vulkanCanStore(node, *demands, context);
        }
        return found ? found : vulkanOptionsAllow(node, *demands, context);
    }

    RuleResult judgeName(std::string_view stem) const override {
        return vulkanOperators().lacksEveryOverloadOf(stem);
    }

    std::string_view release() const override { return vulkanOperators().release(); }
};

}  // namespace

const Partitioner& vulkanPartitioner() {
    static const VulkanPartitioner partitioner;
    return partitioner;
}

}  // namespace etscope
