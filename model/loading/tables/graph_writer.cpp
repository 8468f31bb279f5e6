#include "model/loading/tables/graph_writer.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/store/rows.h"
#include "model/store/tables/graph_rows.h"

namespace etscope {
namespace {

/// Stores each distinct type of value once.
class TypeWriter {
public:
    explicit TypeWriter(Database& database) : types_(database), dimensions_(database) {}

    /// The value must outlive this.
    TypeId idOf(const GraphValue& value) {
        const Shape& shape = value.type.shape;
        const auto [entry, isNew] = ids_.try_emplace({shape, value.type.dtype, value.dimOrder}, ids_.size());
        if (isNew) {
            types_.add(
                {entry->second, value.type.dtype, static_cast<int>(shape.size()), formatTensor(value.type)});
            for (int dimension = 0; dimension < std::ssize(shape); ++dimension) {
                addDimension(entry->second, value, dimension);
            }
        }
        return entry->second;
    }

private:
    void addDimension(TypeId type, const GraphValue& value, int dimension) {
        const Extent extent = value.type.shape[dimension];
        DimensionRow row{.type = type, .dimension = dimension, .dynamic = extent.kind != Extent::Kind::Exact};
        if (extent.kind != Extent::Kind::Unknown) {
            row.size = extent.size;
        }
        if (value.dimOrder.size() == value.type.shape.size()) {
            row.memoryOrder =
                static_cast<int>(std::ranges::find(value.dimOrder, dimension) - value.dimOrder.begin());
        }
        dimensions_.add(row);
    }

    Inserter<TypeRow> types_;
    Inserter<DimensionRow> dimensions_;
    std::map<std::tuple<const Shape&, const std::string&, const DimOrder&>, TypeId> ids_;
};

/// The rows of all graphs, so that small ones share their batches.
struct GraphRows {
    std::vector<ArgumentRow> arguments;
    std::vector<OperandRow> operands;
    std::vector<ResultRow> results;
    std::vector<ValueRow> values;
    std::vector<QuantizationRow> quantizations;

    void addArgumentsAndResults(GraphId id, const Graph& graph) {
        for (const ArgumentListId list : graph.argumentLists.ids()) {
            for (const Argument& argument : graph.argumentLists[list]) {
                arguments.push_back({id, list, argument});
            }
        }
        for (const NodeId node : graph.nodes.ids()) {
            auto input = graph.nodes[node].inputs.begin();
            for (const Argument& argument : graph.argumentsOf(graph.nodes[node])) {
                if (argument.kind == ArgumentKind::Tensor) {
                    operands.push_back({id, node, argument.position, argument.item, *input++});
                }
            }
            int position = 0;
            for (const GraphValueId output : graph.nodes[node].outputs) {
                results.push_back({id, node, position++, output});
            }
        }
    }

    void addValues(GraphId id, const Graph& graph, TypeWriter& types) {
        for (const GraphValueId value : graph.values.ids()) {
            const ValueOrigin& origin = graph.values[value];
            values.push_back({id, value, types.idOf(graph.values[value]), origin});
        }
        for (const auto& [value, quantization] : quantizationsOf(graph)) {
            quantizations.push_back({id, value, quantization});
        }
    }
};

}  // namespace

void numberGraphs(MethodId method, const RecordedMethod& record, std::vector<NumberedGraph>& graphs) {
    for (const Graph* graph : {&record.graph, record.otherStage ? &*record.otherStage : nullptr}) {
        if (graph != nullptr && !graph->nodes.empty()) {
            graphs.push_back({GraphId(graphs.size()), method, graph, graph == &record.graph});
        }
    }
}

CataloguedGraph catalogue(CatalogBuilder& builder, const NumberedGraph& numbered) {
    CataloguedGraph catalogued{numbered};
    const Graph& graph = *numbered.graph;
    for (const ModuleStackId stack : graph.moduleStacks.ids()) {
        catalogued.modules.add(builder.findModule(numbered.method, graph.innermostModule(stack)));
    }
    for (const StackTrace& trace : graph.stackTraces) {
        catalogued.stacks.add(builder.stack(trace));
    }
    return catalogued;
}

void writeHandles(Database& database, MethodId method, const RecordedMethod& record) {
    std::vector<DebugHandle> all;
    for (const Node& node : record.graph.nodes) {
        if (node.handle) {
            all.push_back(*node.handle);
        }
    }
    std::vector<InstructionHandleRow> listed;
    Inserter<DelegateMapRow> mapped(database);
    for (const auto& [instruction, recorded] : record.instructions) {
        for (const DebugHandle handle : recorded.handles) {
            listed.push_back({method, instruction, all.emplace_back(handle)});
        }
        for (const auto& [delegateId, handles] : recorded.delegateMap) {
            for (const DebugHandle handle : handles) {
                mapped.add({method, instruction, delegateId, all.emplace_back(handle)});
            }
        }
    }
    insertAll(database, listed);
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    std::vector<HandleRow> handles;
    handles.reserve(all.size());
    for (const DebugHandle handle : all) {
        handles.push_back({method, handle});
    }
    insertAll(database, handles);
}

void writeValuesAndArguments(Database& database, const std::vector<NumberedGraph>& graphs,
                             const Progress& progress) {
    Inserter<GraphRow> listed(database);
    TypeWriter types(database);
    GraphRows rows;
    for (const NumberedGraph& numbered : graphs) {
        listed.add({numbered.id, numbered.method, numbered.graph->stage, numbered.holdsHandles, true});
        rows.addArgumentsAndResults(numbered.id, *numbered.graph);
        rows.addValues(numbered.id, *numbered.graph, types);
    }
    progress.report("Storing the graph", 0.1);
    insertAll(database, rows.arguments);
    insertAll(database, rows.operands);
    insertAll(database, rows.results);
    progress.report("Storing the graph", 0.4);
    insertAll(database, rows.values);
    insertAll(database, rows.quantizations);
}

std::map<MethodId, std::vector<NodeRow>> writeNodes(Database& database,
                                                    const std::vector<CataloguedGraph>& graphs,
                                                    const Progress& progress) {
    progress.report("Storing the graph", 0.7);
    std::map<MethodId, std::vector<NodeRow>> kept;
    for (const CataloguedGraph& catalogued : graphs) {
        std::vector<NodeRow> rows;
        rows.reserve(catalogued.graph->nodes.size());
        for (const NodeId id : catalogued.graph->nodes.ids()) {
            const Node& node = catalogued.graph->nodes[id];
            rows.push_back({.graph = catalogued.id,
                            .id = id,
                            .handle = node.handle,
                            .name = node.name,
                            .op = node.op,
                            .originalOp = node.originalOp,
                            .module = node.moduleStack ? catalogued.modules[*node.moduleStack] : std::nullopt,
                            .stack = node.stackTrace ? catalogued.stacks[*node.stackTrace] : std::nullopt,
                            .arguments = node.arguments});
        }
        insertAll(database, rows);
        if (catalogued.holdsHandles) {
            kept.emplace(catalogued.method, std::move(rows));
        }
    }
    return kept;
}

void writeStacks(Database& database, const CatalogBuilder& builder) {
    Inserter<StackRow> stacks(database);
    Inserter<StackFrameRow> frames(database);
    for (const StackId id : builder.stacks().ids()) {
        stacks.add({id, builder.sourceOf(id)});
        int depth = 0;
        for (const StackFrame& frame : builder.stacks()[id]) {
            frames.add({id, depth++, frame});
        }
    }
}

}  // namespace etscope
