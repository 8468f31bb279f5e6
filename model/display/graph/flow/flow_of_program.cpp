#include <map>

#include "model/display/graph/flow/flow.h"
#include "model/queries/graph/program_graph.h"

namespace etscope {
namespace {

VertexKind vertexKindOf(ProgramNodeKind kind) {
    switch (kind) {
        case ProgramNodeKind::Input:
            return VertexKind::Input;
        case ProgramNodeKind::Output:
            return VertexKind::Output;
        case ProgramNodeKind::Weight:
        case ProgramNodeKind::State:
            return VertexKind::Weight;
        case ProgramNodeKind::Branch:
            return VertexKind::Branch;
        default:
            return VertexKind::Operator;
    }
}

NodePlacement placementOfStep(const Catalog& catalog, const ProgramNodeRow& row) {
    const auto listed = row.instruction ? catalog.instructions.find({row.method, *row.instruction})
                                        : catalog.instructions.end();
    if (listed == catalog.instructions.end()) {
        return {};
    }
    return {row.kind == ProgramNodeKind::Kernel ? NodePlace::Cpu : NodePlace::Delegate, row.instruction,
            catalog.operators[listed->second.op].backend};
}

ScopeId scopeOfStep(Flow& flow, std::map<std::pair<ScopeId, std::string_view>, ScopeId>& known,
                    std::string_view path) {
    ScopeId scope = kRootScope;
    while (!path.empty()) {
        const std::string_view title = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), title.size() + 1));
        const auto [entry, isNew] = known.try_emplace({scope, title});
        scope = entry->second = isNew ? flow.addScope({.parent = scope, .name = title}) : entry->second;
    }
    return scope;
}

}  // namespace

Flow flowOfProgram(const Profile& profile, MethodId method, const Progress& progress) {
    const auto [nodes, edges] = readProgramGraph(profile, method);
    Flow flow;
    std::map<std::pair<ScopeId, std::string_view>, ScopeId> scopes;
    auto edge = edges.begin();
    for (const ProgramNodeRow& row : nodes) {
        progress.stopIfCancelled();
        for (; edge != edges.end() && edge->consumer <= row.id; ++edge) {
            // This keeps a damaged session from leading in a circle.
            if (const VertexId source(edge->producer.value()); flow.vertices.contains(source)) {
                flow.inputs.push_back({source, flow.keep(edge->tensor)});
            }
        }
        const VertexId id = flow.add({
            .kind = vertexKindOf(row.kind),
            .name = flow.keep(row.name.empty() ? std::string(nameOf(row.kind)) : row.name),
            .result = flow.keep(row.result),
            .scope = scopeOfStep(flow, scopes, flow.keep(row.scope)),
            .placement = placementOfStep(profile.catalog(), row),
            .handle = row.handle,
            .weightBytes = row.bytes > 0 ? std::optional(Tally{row.bytes}) : std::nullopt,
        });
        if (row.kind == ProgramNodeKind::InDelegate) {
            flow.scopes[flow.vertices[id].scope].call = row.instruction;
        }
    }
    return flow;
}

}  // namespace etscope
