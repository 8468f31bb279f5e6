#include "model/records/graph/quantization.h"

namespace etscope {
namespace {

Quantization quantizationIn(const Graph& graph, const Node& node) {
    const auto lastItem = [&](std::string_view name) {
        const std::span<const Argument> items = argumentNamed(graph.argumentsOf(node), name);
        return items.empty() ? Argument() : items.back();
    };
    // Some operators spell these in the plural.
    const auto tensor = [&](const std::string& name) {
        const std::optional<GraphValueId> one = graph.tensorNamed(node, name);
        return one ? one : graph.tensorNamed(node, name + 's');
    };
    const Argument scale = lastItem("scale");
    const std::optional<std::int64_t> groupSize = lastItem("group_size").integer;
    return {.scale = scale.integer ? static_cast<double>(*scale.integer) : scale.real,
            .zeroPoint = lastItem("zero_point").integer,
            .scales = tensor("scale"),
            .zeroPoints = tensor("zero_point"),
            .min = lastItem("quant_min").integer,
            .max = lastItem("quant_max").integer,
            .axis = lastItem("axis").integer,
            .groupSize = groupSize ? groupSize : lastItem("block_size").integer};
}

}  // namespace

std::map<GraphValueId, Quantization> quantizationsOf(const Graph& graph) {
    std::map<GraphValueId, Quantization> found;
    for (const Node& node : graph.nodes) {
        if (!node.op.starts_with("quantized_decomposed.") && !node.op.starts_with("torchao.")) {
            continue;
        }
        const std::string_view name = std::string_view(node.op).substr(node.op.find('.') + 1);
        if (name.starts_with("quantize_") && !node.outputs.empty()) {
            found.try_emplace(node.outputs.front(), quantizationIn(graph, node));
        } else if (name.starts_with("dequantize_") && !node.inputs.empty()) {
            found.try_emplace(node.inputs.front(), quantizationIn(graph, node));
        }
    }
    return found;
}

}  // namespace etscope
