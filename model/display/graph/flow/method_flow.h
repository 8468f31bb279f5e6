#pragma once

#include <memory>
#include <vector>

#include "model/display/graph/flow/group_tree.h"

namespace etscope {

/// An edge between two vertices that are drawn, which may lead through some that are not.
struct DrawnEdge {
    VertexId source;
    VertexId target;
    std::string_view tensor;
};

/// What is drawn under one choice of whether helpers are.
struct DrawnFlow {
    /// For each vertex and for the end: how many of those before it are drawn.
    IdVector<VertexId, int> countBefore;
    /// By target.
    std::vector<DrawnEdge> edges;

    int countIn(VertexSpan span) const { return countBefore[span.end] - countBefore[span.first]; }
    bool has(VertexId id) const { return countIn({id, id.next()}) > 0; }
    /// Without the vertices at its ends that are not drawn. It must hold one that is.
    VertexSpan trimmed(VertexSpan span) const;
};

/// All that a picture needs and that opening a module does not change.
struct MethodFlow {
    std::shared_ptr<const Workload> workload;
    Flow flow;
    Charges charges;
    IdVector<VertexId, Fold> folds;
    GroupTree nesting;
    DrawnFlow withHelpers;
    DrawnFlow withoutHelpers;
};

/// For the filter's method and runs. Null when it has no graph. The last one is kept in Profile::cache().
const MethodFlow* methodFlow(const Profile& profile, const Filter& filter, const Progress& progress);

}  // namespace etscope
