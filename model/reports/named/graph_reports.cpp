// The record's graph for scripts: its nodes, and the edges between them.
#include <set>

#include "model/base/module_path.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_placements.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/time/workload.h"
#include "model/records/graph/work.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

/// It only takes one result of a node that has several.
bool picksResult(std::string_view op) {
    return op.ends_with("getitem");
}

/// One method's graph, as far as a filter lets it through.
struct ListedGraph {
    const Catalog& catalog;
    const Filter& filter;
    const RunGroup& group;
    const std::vector<NodeRow>& nodes;
    const NodePlacements& placements;

    const std::string& method() const { return catalog.methods[group.method].name; }

    std::optional<std::string_view> moduleOf(const NodeRow& node) const {
        const bool isKnown = node.module && catalog.modules.contains(*node.module);
        return isKnown ? std::optional<std::string_view>(catalog.modules[*node.module].path) : std::nullopt;
    }

    bool lists(const NodeRow& node) const {
        return !picksResult(node.op) && runsOn(placements[node.id], filter.backend) &&
               moduleContains(filter.module.value_or(""), moduleOf(node).value_or(""));
    }
};

void forEachGraph(const Profile& profile, const Filter& filter, const Progress& progress,
                  const std::function<void(const ListedGraph&)>& visit) {
    std::set<MethodId> listed;
    for (const RunGroup& group : groupRuns(profile, filter)) {
        if (listed.insert(group.method).second) {
            visit({profile.catalog(), filter, group, graphNodes(profile, group.method).all(),
                   nodePlacements(profile, group.method, progress)});
        }
    }
}

std::string shapesOfNode(const Graph& graph, NodeId id) {
    std::string shapes;
    for (const auto* side : {&graph.nodes[id].inputs, &graph.nodes[id].outputs}) {
        for (const GraphValueId value : *side) {
            shapes.append(shapes.empty() ? "" : " ").append(formatShape(graph.values[value].type.shape));
        }
    }
    return shapes;
}

Table graphNodesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"node", ColumnKind::Text, "Node", "The node's name in the ETRecord."},
        {"op", ColumnKind::Text, "Operator", "Its operator, as the ETRecord names it."},
        {"module", ColumnKind::Text, "Module", "The innermost module that called it."},
        column::detail({"debug_handle", ColumnKind::Integer, "Handle",
                        "Its debug handle, the id that links it to what ran. Several nodes may share one."}),
        {"placement", ColumnKind::Text, "Runs on",
         "A backend, CPU, or removed by lowering. Empty if the files do not show which."},
        column::instruction(),
        column::shapes(),
        {"macs", ColumnKind::Integer, "MACs",
         "Its multiply-accumulates, at the upper bound of any dynamic size."},
        column::detail(
            {"inferred", ColumnKind::Boolean, "Inferred",
             "Where it runs is inferred: its debug handle also fits another placement or instruction."}),
    }};
    forEachGraph(profile, filter, progress, [&](const ListedGraph& graph) {
        const Graph& typed = typedGraph(profile, graph.group.method);
        for (const NodeRow& node : graph.nodes) {
            progress.stopIfCancelled();
            if (!graph.lists(node)) {
                continue;
            }
            const NodePlacement& placement = graph.placements[node.id];
            const bool isTyped = typed.nodes.contains(node.id);
            const std::optional<Tally> macs = isTyped ? macsOf(typed, typed.nodes[node.id]) : std::nullopt;
            Row& row = table.rows.emplace_back();
            row.cells = cells(graph.method(), node.name, node.op, graph.moduleOf(node), node.handle,
                              placementName(placement), placement.instruction,
                              isTyped ? shapesOfNode(typed, node.id) : "",
                              macs ? macs->known() : std::nullopt, placement.inferred);
            row.subject = {.method = graph.group.label, .node = node.id};
            if (placement.inferred) {
                row.marks.push_back({table.columnIndex("placement"), Mark::Kind::Inferred,
                                     "It shares its debug handle with other nodes, so where it runs is "
                                     "inferred from its neighbours."});
            }
        }
    });
    return table;
}

Table graphEdgesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        column::method(),
        {"source", ColumnKind::Text, "Source", "The node that computes a tensor."},
        {"target", ColumnKind::Text, "Target", "The node that uses it."},
    }};
    forEachGraph(profile, filter, progress, [&](const ListedGraph& graph) {
        const GraphEdges& edges = graphEdges(profile, graph.group.method);
        for (const NodeRow& target : graph.nodes) {
            progress.stopIfCancelled();
            std::set<NodeId> sources;
            for (const NodeId producer : edges.producers[target.id]) {
                if (picksResult(graph.nodes[producer.index()].op)) {
                    sources.insert(edges.producers[producer].begin(), edges.producers[producer].end());
                } else {
                    sources.insert(producer);
                }
            }
            for (const NodeId id : sources) {
                if (const NodeRow& source = graph.nodes[id.index()];
                    graph.lists(source) && graph.lists(target)) {
                    table.rows.push_back({cells(graph.method(), source.name, target.name)});
                }
            }
        }
    });
    return table;
}

}  // namespace

Report graphNodesReport() {
    return {"graph-nodes", "an operator node in the ETRecord's graph", graphNodesTable};
}

Report graphEdgesReport() {
    return {"graph-edges", "a pair of graph nodes where one uses the other's result", graphEdgesTable};
}

}  // namespace etscope
