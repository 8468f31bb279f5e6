#include "model/records/operators/operator_names.h"

#include <algorithm>
#include <array>

namespace etscope {
namespace {

/// Without overload, and without the mark of an operator that works in place.
std::string_view stem(std::string_view name) {
    name = name.substr(0, name.find('.'));
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

}  // namespace

std::string_view withoutNamespace(std::string_view kernel) {
    const std::size_t colon = kernel.rfind(':');
    return colon != kernel.npos && kernel.substr(0, colon).ends_with(':') ? kernel.substr(colon + 1) : kernel;
}

std::string_view kernelStem(std::string_view kernel) {
    const std::string_view name = stem(withoutNamespace(kernel));
    // A look-up that lowering fused with the dequantisation of its table.
    const bool isPacked =
        name == "embedding_byte" || (name.starts_with("embedding_") && name.ends_with("bit"));
    return isPacked ? "embedding" : name;
}

std::string_view nodeStem(std::string_view op) {
    return kernelStem(op.substr(op.find('.') + 1));
}

std::string_view plainOperatorName(std::string_view op) {
    return std::ranges::count(op, '.') > 1 ? nodeStem(op) : kernelStem(op);
}

bool isHeavyKernel(std::string_view op) {
    constexpr auto kHeavy = std::to_array<std::string_view>({"convolution", "linear", "addmm", "mm", "bmm"});
    return std::ranges::count(kHeavy, plainOperatorName(op)) > 0;
}

bool kernelImplements(std::string_view kernel, std::string_view nodeOp) {
    return kernelStem(kernel) == nodeStem(nodeOp);
}

std::vector<NodeId> nodesRunBy(std::string_view kernel, const Graph& graph, std::span<const NodeId> nodes) {
    std::vector<NodeId> found;
    std::ranges::copy_if(nodes, std::back_inserter(found),
                         [&](NodeId node) { return kernelImplements(kernel, graph.nodes[node].op); });
    return found;
}

bool isQuantizeOp(std::string_view op) {
    return op.starts_with("quantized_decomposed.");
}

std::string_view nodeNameInTensorId(std::string_view id) {
    constexpr std::string_view kOutput = "output_";
    constexpr std::string_view kBuffer = "output_mutbuf_";
    if (id.starts_with(kBuffer)) {
        id.remove_prefix(id.find('_', kBuffer.size()) + 1);
    } else if (id.starts_with(kOutput)) {
        id.remove_prefix(kOutput.size());
    }
    const std::size_t mark = id.rfind('@');
    return mark == id.npos ? std::string_view() : id.substr(0, mark);
}

bool mayComeFromLowering(std::string_view kernel) {
    if (withoutNamespace(kernel) != kernel && !kernel.starts_with("aten::")) {
        return true;
    }
    constexpr auto kParts = std::to_array<std::string_view>(
        {"copy", "clone", "dim_order", "quantize", "full", "scalar_tensor", "sym_", "linear", "transpose"});
    const std::string_view name = stem(withoutNamespace(kernel));
    return std::ranges::any_of(kParts, [&](std::string_view part) { return name.find(part) != name.npos; });
}

}  // namespace etscope
