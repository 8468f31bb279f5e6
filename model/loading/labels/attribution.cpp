#include "model/loading/labels/attribution.h"

#include <algorithm>

#include "model/base/module_path.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

void dropQuantisation(const Graph& graph, std::vector<NodeId>& nodes) {
    const auto quantises = [&](NodeId node) { return isQuantizeOp(graph.nodes[node].op); };
    if (!std::ranges::all_of(nodes, quantises)) {
        std::erase_if(nodes, quantises);
    }
}

std::span<const StackFrame> commonFrames(const Graph& graph, std::span<const NodeId> nodes) {
    std::optional<std::span<const StackFrame>> common;
    for (const NodeId node : nodes) {
        if (const std::optional<StackTraceId> id = graph.nodes[node].stackTrace) {
            const StackTrace& trace = graph.stackTraces[*id];
            common = common ? std::span(common->begin(), std::ranges::mismatch(*common, trace).in1) : trace;
        }
    }
    return common.value_or(std::span<const StackFrame>());
}

}  // namespace

Attributed attribute(const ExportedMethod& method, std::span<const DebugHandle> handles) {
    return attributeNodes(method.graph(), method.nodesWith(handles));
}

Attributed attributeNodes(const Graph& graph, std::vector<NodeId> nodes) {
    Attributed result{.nodes = std::move(nodes)};
    dropQuantisation(graph, result.nodes);
    result.frames = commonFrames(graph, result.nodes);

    std::vector<std::string_view>& modules = result.sharers;
    for (const NodeId node : result.nodes) {
        if (const std::optional<ModuleStackId> stack = graph.nodes[node].moduleStack) {
            modules.emplace_back(graph.innermostModule(*stack));
        }
    }
    if (modules.empty()) {
        return result;
    }
    std::ranges::sort(modules);
    modules.erase(std::unique(modules.begin(), modules.end()), modules.end());
    result.attribution = modules.size() == 1 ? Attribution::Recorded : Attribution::Shared;
    result.module = modules.front();
    for (const std::string_view module : modules) {
        result.module = commonAncestor(result.module, module);
    }
    std::erase(modules, result.module);
    return result;
}

}  // namespace etscope
