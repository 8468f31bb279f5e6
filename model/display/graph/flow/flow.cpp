#include "model/display/graph/flow/flow.h"

namespace etscope {

std::span<const FlowInput> Flow::inputsOf(VertexId id) const {
    const std::size_t first = id.value() == 0 ? 0 : vertices[VertexId(id.value() - 1)].inputsEnd;
    return std::span(inputs).subspan(first, vertices[id].inputsEnd - first);
}

VertexId Flow::add(FlowVertex vertex) {
    vertex.inputsEnd = inputs.size();
    return vertices.add(vertex);
}

ScopeId Flow::addScope(Scope scope) {
    constexpr int kDeepestScope = 48;
    scope.depth = scopes[scope.parent].depth + 1;
    return scope.depth > kDeepestScope ? scope.parent : scopes.add(scope);
}

}  // namespace etscope
