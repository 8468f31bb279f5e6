// A method's graph with its values, arguments and edges, for what is worked out from them.
#pragma once

#include <vector>

#include "model/records/graph/graph.h"
#include "model/store/profile.h"

namespace etscope {

/// The graph that holds a method's handles. Its node ids are those of graphNodes(), which has their modules
/// and stacks; this has none. Empty without a record, and in a session of format 1. Kept in Profile::cache().
/// Throws FormatError when the tables contradict each other.
const Graph& typedGraph(const Profile& profile, MethodId method);

/// Spares typedGraph() from reading back what has just been stored.
void keepTypedGraph(const Profile& profile, MethodId method, Graph graph);

/// By node, ascending and distinct. A producer's id is below its consumer's.
struct GraphEdges {
    IdVector<NodeId, std::vector<NodeId>> producers;
    IdVector<NodeId, std::vector<NodeId>> consumers;
};

/// It has an entry for each node of graphNodes(), in a session of format 1 too. Kept in Profile::cache().
const GraphEdges& graphEdges(const Profile& profile, MethodId method);

}  // namespace etscope
