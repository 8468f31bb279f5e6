// A node of the graph that has no row of its own: one inside a delegate, or one that lowering removed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_placements.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/graph/work.h"

namespace etscope {
namespace {

FactGroup valueFacts(const Graph& graph, const Node& node) {
    FactGroup group{"Tensors"};
    const auto list = [&](const char* name, const std::vector<GraphValueId>& values) {
        for (std::size_t place = 0; place < values.size(); ++place) {
            const GraphValue& value = graph.values[values[place]];
            group.add({place == 0 ? name : " ", formatTensor(value.type), {}, value.weightName});
        }
    };
    list("Inputs", node.inputs);
    list("Outputs", node.outputs);
    if (const std::optional<Tally> macs = macsOf(graph, node); macs && macs->known()) {
        group.add({"MACs", (macs->isBound() ? "≤" : "") + formatCount(macs->count)});
    }
    return group;
}

}  // namespace

Details describeNode(const DetailsContext& context, NodeId id) {
    const MethodId method = context.workload.method;
    const NodeRow* node = graphNodes(context.profile, method).find(id);
    if (node == nullptr) {
        return describeMethod(context);
    }
    const NodePlacement& placement = nodePlacements(context.profile, method, context.progress)[id];
    Details details{.title = node->op, .subtitle = "A node of the graph"};
    if (!context.workload.runs.empty() && placement.place != NodePlace::Removed) {
        details.caveats.emplace_back(
            "This node has no time of its own: nothing that was timed corresponds to it alone.");
    }
    FactGroup place{"Placement"};
    place.add({"Runs on",
               placeTitle(placement.place, placement.backend),
               {},
               placement.inferred ? "inferred" : ""});
    if (const std::optional<OperatorId> row = context.rowOfInstruction(placement.instruction)) {
        details.op = row;
        place.add(context.linkToOperator("Within", *row));
    }
    if (node->module && context.catalog.modules.contains(*node->module)) {
        place.add(context.linkToModule("Module", *node->module));
    }
    details.groups.push_back(place);

    FactGroup origin{"Origin"};
    origin.add({"Graph node", node->name});
    origin.add({"Handle", node->handle ? std::to_string(node->handle->value()) : ""});
    origin.add({"Original op", node->originalOp});
    if (const Graph& graph = typedGraph(context.profile, method); graph.nodes.contains(id)) {
        details.groups.push_back(valueFacts(graph, graph.nodes[id]));
        origin.add({"Arguments", fmt::to_string(fmt::join(
                                     formatScalarArguments(graph.argumentsOf(graph.nodes[id])), "\n"))});
    }
    details.groups.push_back(origin);
    context.addFrames(details, {.stack = node->stack});
    return details;
}

}  // namespace etscope
