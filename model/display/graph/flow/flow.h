// A method's data flow in one form, whether a record or only a program describes it. Vertices stand in the
// order of execution, so that each call of a module is one stretch of them, and no edge leads backwards.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/display/graph/picture.h"
#include "model/queries/graph/node_placements.h"
#include "model/records/tensors/tally.h"

namespace etscope {

using ScopeId = Id<struct ScopeTag>;

constexpr ScopeId kRootScope{0};

/// What boxes nest by: a module or a cluster of its nodes, or without a record a delegate call, a loop or a
/// side of a branch.
struct Scope {
    ScopeId parent;
    int depth = 0;
    /// The path of the module that it is or lies in, or without a record a title.
    std::string_view name;
    std::optional<ModuleId> module;
    /// Set for a delegate call.
    std::optional<InstructionId> call;
    /// Set for a cluster.
    std::string_view clusterTitle;
    bool isDecomposition = false;
};

enum class VertexKind { Operator, Input, Output, Weight, Branch };

struct FlowInput {
    VertexId source;
    /// For display. Empty for an edge that carries no tensor, or whose type is not known.
    std::string_view tensor;
};

struct FlowVertex {
    VertexKind kind = VertexKind::Operator;
    /// Its operator, or a tensor's name.
    std::string_view name;
    /// For display: its first result.
    std::string_view result;
    ScopeId scope;
    NodePlacement placement;
    /// Set where the record has it.
    std::optional<NodeId> node;
    std::optional<DebugHandle> handle;
    std::optional<Tally> macs;
    /// A weight has a vertex for each use, and only the first has its bytes.
    std::optional<Tally> weightBytes;
    /// Where its inputs end in Flow::inputs.
    std::size_t inputsEnd = 0;
};

/// Its text lies in `texts`, in the catalog and in the profile's cache, so it must not outlive those.
struct Flow {
    IdVector<VertexId, FlowVertex> vertices;
    std::vector<FlowInput> inputs;
    /// A scope's parent has a lower id.
    IdVector<ScopeId, Scope> scopes{1};
    std::shared_ptr<std::set<std::string>> texts = std::make_shared<std::set<std::string>>();
    bool isFromRecord = false;

    std::span<const FlowInput> inputsOf(VertexId id) const;
    /// It takes the inputs that were appended since the last vertex.
    VertexId add(FlowVertex vertex);
    /// Scopes that nest deeper than any model's become one with the scope around them.
    ScopeId addScope(Scope scope);
    std::string_view keep(std::string text) const { return *texts->insert(std::move(text)).first; }
};

/// Each has no vertices where the store lacks its source.
Flow flowOfRecord(const Profile& profile, MethodId method, const Progress& progress);
Flow flowOfProgram(const Profile& profile, MethodId method, const Progress& progress);

}  // namespace etscope
