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

class GraphWriter {
public:
    GraphWriter(Database& database, const Progress& progress) : database_(database), progress_(progress) {}

    void add(const CataloguedGraph& catalogued) {
        const Graph& graph = *catalogued.graph;
        graphs_.add({catalogued.id, catalogued.method, graph.stage, catalogued.holdsHandles, true});
        for (const NodeId node : graph.nodes.ids()) {
            progress_.report("Storing the graph",
                             static_cast<double>(node.index()) / static_cast<double>(graph.nodes.size()));
            addNode(catalogued, node);
        }
        for (const ArgumentListId list : graph.argumentLists.ids()) {
            for (const Argument& argument : graph.argumentLists[list]) {
                arguments_.add({catalogued.id, list, argument});
            }
        }
        for (const GraphValueId id : graph.values.ids()) {
            const ValueOrigin& origin = graph.values[id];
            values_.add({catalogued.id, id, types_.idOf(graph.values[id]), origin});
        }
        for (const auto& [value, quantization] : quantizationsOf(graph)) {
            quantizations_.add({catalogued.id, value, quantization});
        }
    }

private:
    void addNode(const CataloguedGraph& catalogued, NodeId id) {
        const Node& node = catalogued.graph->nodes[id];
        nodes_.add({.graph = catalogued.id,
                    .id = id,
                    .handle = node.handle,
                    .name = node.name,
                    .op = node.op,
                    .originalOp = node.originalOp,
                    .module = node.moduleStack ? catalogued.modules[*node.moduleStack] : std::nullopt,
                    .stack = node.stackTrace ? catalogued.stacks[*node.stackTrace] : std::nullopt,
                    .arguments = node.arguments});
        auto input = node.inputs.begin();
        for (const Argument& argument : catalogued.graph->argumentsOf(node)) {
            if (argument.kind == ArgumentKind::Tensor) {
                operands_.add({catalogued.id, id, argument.position, argument.item, *input++});
            }
        }
        int position = 0;
        for (const GraphValueId output : node.outputs) {
            results_.add({catalogued.id, id, position++, output});
        }
    }

    Database& database_;
    const Progress& progress_;
    Inserter<GraphRow> graphs_{database_};
    Inserter<NodeRow> nodes_{database_};
    Inserter<ArgumentRow> arguments_{database_};
    Inserter<OperandRow> operands_{database_};
    Inserter<ResultRow> results_{database_};
    Inserter<ValueRow> values_{database_};
    Inserter<QuantizationRow> quantizations_{database_};
    TypeWriter types_{database_};
};

}  // namespace

std::vector<CataloguedGraph> catalogueGraphs(CatalogBuilder& builder, MethodId method,
                                             const RecordedMethod& record, GraphId first) {
    std::vector<CataloguedGraph> graphs;
    for (const Graph* graph : {&record.graph, record.otherStage ? &*record.otherStage : nullptr}) {
        if (graph == nullptr || graph->nodes.empty()) {
            continue;
        }
        CataloguedGraph catalogued{GraphId(first.index() + graphs.size()), method, graph,
                                   graph == &record.graph};
        for (const ModuleStackId stack : graph->moduleStacks.ids()) {
            catalogued.modules.add(builder.findModule(method, graph->innermostModule(stack)));
        }
        for (const StackTrace& trace : graph->stackTraces) {
            catalogued.stacks.add(builder.stack(trace));
        }
        graphs.push_back(std::move(catalogued));
    }
    return graphs;
}

void writeHandles(Database& database, MethodId method, const RecordedMethod& record) {
    std::vector<DebugHandle> all;
    for (const Node& node : record.graph.nodes) {
        if (node.handle) {
            all.push_back(*node.handle);
        }
    }
    Inserter<InstructionHandleRow> listed(database);
    Inserter<DelegateMapRow> mapped(database);
    for (const auto& [instruction, recorded] : record.instructions) {
        for (const DebugHandle handle : recorded.handles) {
            listed.add({method, instruction, all.emplace_back(handle)});
        }
        for (const auto& [delegateId, handles] : recorded.delegateMap) {
            for (const DebugHandle handle : handles) {
                mapped.add({method, instruction, delegateId, all.emplace_back(handle)});
            }
        }
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    Inserter<HandleRow> handles(database);
    for (const DebugHandle handle : all) {
        handles.add({method, handle});
    }
}

void writeGraphs(Database& database, const std::vector<CataloguedGraph>& graphs, const Progress& progress) {
    GraphWriter writer(database, progress);
    for (const CataloguedGraph& graph : graphs) {
        writer.add(graph);
    }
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
