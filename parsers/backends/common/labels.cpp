#include "parsers/backends/common/labels.h"

#include <algorithm>
#include <string>

namespace etscope {

InnerLabel phaseLabel(std::string_view name, PhaseKind kind) {
    return {.role = InnerRole::Phase, .op = std::string(name), .phaseKind = kind};
}

void markInserted(InnerLabel& label) {
    label.inserted = true;
    label.op += " (inserted)";
}

void copyShapes(const Graph& graph, const Node& node, InnerLabel& label) {
    for (const GraphValueId input : node.inputs) {
        label.inputs.push_back(graph.values[input].type);
    }
    for (const GraphValueId output : node.outputs) {
        label.outputs.push_back(graph.values[output].type);
    }
}

void markAsBounds(TensorType& tensor) {
    for (Extent& extent : tensor.shape) {
        extent.kind = extent.size > 1 ? Extent::Kind::AtMost : extent.kind;
    }
}

std::uint64_t elementCount(const Shape& shape) {
    std::uint64_t count = 1;
    for (const Extent extent : shape) {
        count *= static_cast<std::uint64_t>(extent.size);
    }
    return count;
}

void addHandle(std::vector<DebugHandle>& handles, DebugHandle handle) {
    const auto place = std::ranges::lower_bound(handles, handle);
    if (place == handles.end() || *place != handle) {
        handles.insert(place, handle);
    }
}

}  // namespace etscope
