#include "model/queries/work/node_calls.h"

#include <algorithm>

#include "model/queries/graph/node_placements.h"
#include "model/queries/graph/typed_graph.h"

namespace etscope {

NodeCalls nodeCalls(const Profile& profile, MethodId method, const Progress& progress) {
    NodeCalls calls(typedGraph(profile, method).nodes.size());
    const NodePlacements& placements = nodePlacements(profile, method, progress);
    const GraphEdges& edges = graphEdges(profile, method);
    for (const NodeId id : calls.ids()) {
        if (placements[id].place == NodePlace::Delegate) {
            calls[id] = placements[id].instruction;
        } else if (placements[id].place == NodePlace::Removed && edges.producers[id].size() == 1) {
            calls[id] = calls[edges.producers[id].front()];
        }
    }
    for (std::size_t index = calls.size(); index-- > 0;) {
        const NodeId id(index);
        const auto isElsewhere = [&](NodeId consumer) { return calls[consumer] != calls[id]; };
        if (placements[id].place == NodePlace::Removed &&
            (edges.consumers[id].empty() || std::ranges::any_of(edges.consumers[id], isElsewhere))) {
            calls[id].reset();
        }
    }
    return calls;
}

}  // namespace etscope
