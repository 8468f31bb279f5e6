#include "model/queries/graph/typed_graph.h"

#include <algorithm>
#include <map>

#include "model/base/error.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/store/rows.h"

namespace etscope {
namespace {

using TypedGraphs = std::map<MethodId, Graph>;

void requireSoundGraph(bool sound) {
    if (!sound) {
        throw FormatError("the tables of the session's graph contradict each other");
    }
}

template <typename Key, typename Item>
Item& storedItem(IdVector<Key, Item>& items, Key id) {
    requireSoundGraph(items.contains(id));
    return items[id];
}

/// Each as a value that has nothing but its type.
IdVector<TypeId, GraphValue> readTypes(const Database& database) {
    IdVector<TypeId, GraphValue> types;
    for (TypeRow& row : selectRows<TypeRow>(database, "ORDER BY type_id")) {
        types[types.add({})].type.dtype = std::move(row.dtype);
    }
    for (const DimensionRow& row : selectRows<DimensionRow>(database, "ORDER BY type_id, dimension")) {
        requireSoundGraph(row.size.value_or(0) >= 0);
        const Extent::Kind kind = row.dynamic ? Extent::Kind::AtMost : Extent::Kind::Exact;
        storedItem(types, row.type)
            .type.shape.push_back({row.size.value_or(0), row.size ? kind : Extent::Kind::Unknown});
    }
    for (const DimensionRow& row :
         selectRows<DimensionRow>(database, "WHERE memory_order NOT NULL ORDER BY type_id, memory_order")) {
        requireSoundGraph(row.dimension >= 0 && row.dimension < std::ssize(types[row.type].type.shape));
        types[row.type].dimOrder.push_back(static_cast<std::uint8_t>(row.dimension));
    }
    return types;
}

Graph readTypedGraph(const Database& database, const GraphRow& stored, const std::vector<NodeRow>& nodes) {
    Graph graph{.stage = stored.stage};
    for (const NodeRow& row : nodes) {
        graph.nodes.add({.name = row.name,
                         .op = row.op,
                         .originalOp = row.originalOp,
                         .handle = row.handle,
                         .arguments = row.arguments});
    }
    IdVector<TypeId, GraphValue> types = readTypes(database);
    for (ValueRow& row : selectRows<ValueRow>(database, "WHERE graph_id = ? ORDER BY value_id", stored.id)) {
        requireSoundGraph(!row.origin.producer || graph.nodes.contains(*row.origin.producer));
        ValueOrigin& origin = graph.values[graph.values.add(storedItem(types, row.type))];
        origin = std::move(row.origin);
    }
    for (const OperandRow& row :
         selectRows<OperandRow>(database, "WHERE graph_id = ? ORDER BY node_id, position, item", stored.id)) {
        requireSoundGraph(graph.values.contains(row.value));
        storedItem(graph.nodes, row.node).inputs.push_back(row.value);
    }
    for (const ResultRow& row :
         selectRows<ResultRow>(database, "WHERE graph_id = ? ORDER BY node_id, position", stored.id)) {
        requireSoundGraph(graph.values.contains(row.value));
        storedItem(graph.nodes, row.node).outputs.push_back(row.value);
    }
    // Nodes share lists, so there are no more of those. One without items has no rows.
    graph.argumentLists = IdVector<ArgumentListId, ArgumentList>(nodes.size());
    for (ArgumentRow& row : selectRows<ArgumentRow>(
             database, "WHERE graph_id = ? ORDER BY argument_list_id, position, item", stored.id)) {
        storedItem(graph.argumentLists, row.list).push_back(std::move(row.argument));
    }
    for (const Node& node : graph.nodes) {
        requireSoundGraph(!node.arguments || graph.argumentLists.contains(*node.arguments));
        requireSoundGraph(std::ranges::count(graph.argumentsOf(node), ArgumentKind::Tensor,
                                             &Argument::kind) == std::ssize(node.inputs));
    }
    return graph;
}

GraphEdges readEdges(const Profile& profile, MethodId method) {
    const Graph& graph = typedGraph(profile, method);
    const std::size_t count =
        graph.nodes.empty() ? graphNodes(profile, method).all().size() : graph.nodes.size();
    GraphEdges edges;
    edges.producers = edges.consumers = IdVector<NodeId, std::vector<NodeId>>(count);
    // The order keeps a damaged session from leading in a circle.
    const auto join = [&](NodeId producer, NodeId consumer) {
        std::vector<NodeId>& consumers = storedItem(edges.consumers, producer);
        if (producer < consumer && (consumers.empty() || consumers.back() != consumer)) {
            consumers.push_back(consumer);
            storedItem(edges.producers, consumer).push_back(producer);
        }
    };
    for (const NodeId node : graph.nodes.ids()) {
        for (const GraphValueId input : graph.nodes[node].inputs) {
            if (const std::optional<NodeId> producer = graph.values[input].producer) {
                join(*producer, node);
            }
        }
        std::ranges::sort(edges.producers[node]);
    }
    for (const UntypedEdgeRow& row :
         selectRows<UntypedEdgeRow>(profile.database(),
                                    "WHERE graph_id IN (SELECT graph_id FROM et_graph WHERE method_id = ?)"
                                    " ORDER BY consumer_id, producer_id",
                                    method)) {
        join(row.producer, row.consumer);
    }
    return edges;
}

}  // namespace

const Graph& typedGraph(const Profile& profile, MethodId method) {
    auto& graphs = profile.cache<TypedGraphs>();
    if (!graphs.contains(method)) {
        const auto stored = selectRows<GraphRow>(
            profile.database(), "WHERE method_id = ? AND holds_handles AND typed LIMIT 1", method);
        graphs.emplace(method, stored.empty() ? Graph()
                                              : readTypedGraph(profile.database(), stored.front(),
                                                               graphNodes(profile, method).all()));
    }
    return graphs.at(method);
}

void keepTypedGraph(const Profile& profile, MethodId method, Graph graph) {
    for (Node& node : graph.nodes) {
        node.moduleStack.reset();
        node.stackTrace.reset();
    }
    graph.moduleFrames = {};
    graph.moduleStacks = {};
    graph.stackTraces = {};
    profile.cache<TypedGraphs>().emplace(method, std::move(graph));
}

const GraphEdges& graphEdges(const Profile& profile, MethodId method) {
    auto& edges = profile.cache<std::map<MethodId, GraphEdges>>();
    if (!edges.contains(method)) {
        edges.emplace(method, readEdges(profile, method));
    }
    return edges.at(method);
}

}  // namespace etscope
