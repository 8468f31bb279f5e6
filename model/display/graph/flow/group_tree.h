// The tree that boxes nest by. Each group is one stretch of the flow, so a module that is called twice is two
// groups, and edges between groups lead in no circle.
#pragma once

#include <vector>

#include "model/display/graph/flow/folds.h"

namespace etscope {

enum class GroupKind {
    Scope,
    /// Numbered modules in a row that have the same operators, shapes, edges and placements.
    Repeat,
    /// A part of a group that has too many children to read, or to lay out in an instant.
    Stretch,
};

struct VertexSpan {
    VertexId first;
    VertexId end;

    int size() const { return end.value() - first.value(); }
    bool holds(VertexSpan other) const { return first <= other.first && other.end <= end; }
    bool operator==(const VertexSpan&) const = default;
};

/// A group, or else one vertex.
struct GroupItem {
    VertexSpan span;
    std::optional<GroupId> group;
};

struct VertexGroup {
    GroupKind kind = GroupKind::Scope;
    /// For the other kinds, the scope that they lie in.
    ScopeId scope;
    VertexSpan span;
    std::vector<GroupItem> items;
    /// For a repeat: its first and last module, how many there are, and whether they are the whole list.
    GroupId firstTurn;
    GroupId lastTurn;
    int turns = 1;
    bool isWholeList = false;
    /// For a stretch: its place among its siblings, from 1.
    int part = 0;
};

struct GroupTree {
    IdVector<GroupId, VertexGroup> groups;
    GroupId root;
};

GroupTree groupTreeOf(const Flow& flow, const IdVector<VertexId, Fold>& folds, const Progress& progress);

}  // namespace etscope
