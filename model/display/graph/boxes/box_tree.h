// Which boxes there are, under the user's choices. A group with only one thing to show shares that thing's
// box, so a module with one operator is that operator, and a list of layers is its repeated layer.
#pragma once

#include <optional>
#include <vector>

#include "model/display/graph/flow/method_flow.h"

namespace etscope {

struct BoxPlan {
    BoxId parent;
    BoxId end;
    /// Within a repeat that is drawn once, these name its first layer.
    VertexSpan span;
    /// The innermost of the groups that share it.
    std::optional<GroupId> group;
    /// Set if it shows one vertex.
    std::optional<VertexId> vertex;
    bool isOpen = false;
    /// The repeats that are drawn once and hold it, outermost first, each with the box that it has.
    std::vector<std::pair<GroupId, BoxId>> rolls;

    BoxKey key() const { return vertex ? BoxKey{.vertex = *vertex} : BoxKey{group, span.first}; }
};

/// All edges from one box that is not open to another.
struct BoxEdge {
    BoxId from;
    BoxId to;
    std::string_view tensor;
    bool hasOtherTensors = false;
    WireKind kind = WireKind::Plain;
    std::string_view backend;
};

struct BoxChoices {
    const DrawnFlow& drawn;
    const OpenedGroups& opened;
    /// If there are any, only these are shown, each within its open modules. Ascending.
    std::vector<VertexId> only;
};

class BoxTree {
public:
    BoxTree(const MethodFlow& method, const BoxChoices& choices);

    /// Each before those within it.
    const IdVector<BoxId, BoxPlan>& boxes() const { return boxes_; }
    /// By source, and then by target, which is the later box.
    const std::vector<BoxEdge>& edges() const { return edges_; }
    /// The smallest box that stands for it.
    BoxId boxOf(VertexId vertex) const { return boxOf_[vertex]; }
    /// The smallest that stands for both, and so for all between.
    BoxId boxAround(VertexId first, VertexId last) const;
    BoxId commonBox(BoxId a, BoxId b) const;

private:
    void addBox(GroupItem item, BoxId parent, const BoxChoices& choices);
    void addEdges(const DrawnFlow& drawn);
    /// The box of a repeat that is drawn once, if the two lie in different layers of it.
    std::optional<BoxId> rollBetween(VertexId first, VertexId last) const;

    const MethodFlow* method_;
    IdVector<BoxId, BoxPlan> boxes_;
    IdVector<VertexId, BoxId> boxOf_;
    std::vector<BoxEdge> edges_;
};

}  // namespace etscope
