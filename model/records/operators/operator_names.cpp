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

std::string_view nodeStem(std::string_view op) {
    return stem(op.substr(op.find('.') + 1));
}

}  // namespace

std::string_view withoutNamespace(std::string_view kernel) {
    const std::size_t colons = kernel.rfind("::");
    return colons == kernel.npos ? kernel : kernel.substr(colons + 2);
}

bool kernelImplements(std::string_view kernel, std::string_view nodeOp) {
    return stem(withoutNamespace(kernel)) == nodeStem(nodeOp);
}

std::vector<NodeId> nodesRunBy(std::string_view kernel, const Graph& graph, std::span<const NodeId> nodes) {
    std::vector<NodeId> found;
    std::ranges::copy_if(nodes, std::back_inserter(found),
                         [&](NodeId node) { return kernelImplements(kernel, graph.nodes[node].op); });
    return found;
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
