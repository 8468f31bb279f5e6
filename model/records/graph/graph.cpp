#include "model/records/graph/graph.h"

namespace etscope {

const ArgumentList& Graph::argumentsOf(const Node& node) const {
    static const ArgumentList none;
    return node.arguments ? argumentLists[*node.arguments] : none;
}

std::optional<GraphValueId> Graph::tensorNamed(const Node& node, std::string_view name) const {
    std::size_t input = 0;
    for (const Argument& argument : argumentsOf(node)) {
        if (argument.kind == ArgumentKind::Tensor && argument.name == name) {
            return node.inputs[input];
        }
        input += argument.kind == ArgumentKind::Tensor ? 1 : 0;
    }
    return std::nullopt;
}

}  // namespace etscope
