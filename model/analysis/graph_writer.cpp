#include "model/analysis/graph_writer.h"

#include "model/analysis/labels/operator_tensors.h"

namespace etscope {

CataloguedGraph catalogue(CatalogBuilder& builder, MethodId method, const RecordedMethod& record) {
    CataloguedGraph catalogued{method, &record};
    for (const ModuleStack& stack : record.graph.moduleStacks) {
        catalogued.modules.add(builder.module(method, stack.back().path));
    }
    for (const StackTrace& trace : record.graph.stackTraces) {
        catalogued.stacks.add(builder.stack(trace));
    }
    return catalogued;
}

void writeGraph(Database& database, const CataloguedGraph& catalogued) {
    const MethodId method = catalogued.method;
    const RecordedMethod& record = *catalogued.record;
    const Graph& graph = record.graph;
    Statement addHandle = database.prepare("INSERT OR IGNORE INTO et_handle VALUES(?, ?)");
    Statement addNode = database.prepare("INSERT INTO et_node VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement addEdge = database.prepare("INSERT OR IGNORE INTO et_edge VALUES(?, ?, ?)");
    for (const NodeId id : graph.nodes.ids()) {
        const Node& node = graph.nodes[id];
        if (node.handle) {
            addHandle.run(method, node.handle);
        }
        std::optional<ModuleId> module;
        std::optional<StackId> stack;
        if (node.moduleStack) {
            module = catalogued.modules[*node.moduleStack];
        }
        if (node.stackTrace) {
            stack = catalogued.stacks[*node.stackTrace];
        }
        const OperatorTensors tensors = tensorsOfNodes(graph, {&id, 1});
        addNode.run(method, id, node.handle, node.name, node.op, node.originalOp, module, stack,
                    tensorLines(tensors.inputs), tensorLines(tensors.outputs));
        for (const GraphValueId input : node.inputs) {
            if (graph.values[input].producer) {
                addEdge.run(method, id, graph.values[input].producer);
            }
        }
    }

    Statement addMapping = database.prepare("INSERT INTO et_delegate_map VALUES(?, ?, ?, ?)");
    Statement addListed = database.prepare("INSERT INTO et_instruction_handle VALUES(?, ?, ?)");
    for (const auto& [instruction, recorded] : record.instructions) {
        for (const DebugHandle handle : recorded.handles) {
            addHandle.run(method, handle);
            addListed.run(method, instruction, handle);
        }
        for (const auto& [delegateId, handles] : recorded.delegateMap) {
            for (const DebugHandle handle : handles) {
                addHandle.run(method, handle);
                addMapping.run(method, instruction, delegateId, handle);
            }
        }
    }
}

void writeStacks(Database& database, const CatalogBuilder& builder) {
    Statement addFrame = database.prepare("INSERT INTO et_stack_frame VALUES(?, ?, ?, ?, ?, ?)");
    for (const StackId id : builder.stacks().ids()) {
        int depth = 0;
        for (const StackFrame& frame : builder.stacks()[id]) {
            addFrame.run(id, depth++, frame.file, frame.line, frame.function, frame.code);
        }
    }
}

}  // namespace etscope
