#include "model/loading/tables/graph_writer.h"

#include <algorithm>

#include "model/loading/labels/operator_tensors.h"

namespace etscope {

namespace {

void writeHandles(Database& database, MethodId method, const RecordedMethod& record) {
    std::vector<DebugHandle> handles;
    for (const Node& node : record.graph.nodes) {
        if (node.handle) {
            handles.push_back(*node.handle);
        }
    }
    for (const auto& [instruction, recorded] : record.instructions) {
        handles.insert(handles.end(), recorded.handles.begin(), recorded.handles.end());
        for (const auto& [delegateId, mapped] : recorded.delegateMap) {
            handles.insert(handles.end(), mapped.begin(), mapped.end());
        }
    }
    std::ranges::sort(handles);
    handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
    Statement addHandle = database.prepare("INSERT INTO et_handle VALUES(?, ?)");
    for (const DebugHandle handle : handles) {
        addHandle.run(method, handle);
    }
}

}  // namespace

CataloguedGraph catalogue(CatalogBuilder& builder, MethodId method, const RecordedMethod& record) {
    CataloguedGraph catalogued{method, &record};
    for (const ModuleStackId stack : record.graph.moduleStacks.ids()) {
        catalogued.modules.add(builder.module(method, record.graph.innermostModule(stack)));
    }
    for (const StackTrace& trace : record.graph.stackTraces) {
        catalogued.stacks.add(builder.stack(trace));
    }
    return catalogued;
}

void writeNodes(Database& database, const CataloguedGraph& catalogued, const Progress& progress) {
    const Graph& graph = catalogued.record->graph;
    Statement addNode = database.prepare("INSERT INTO et_node VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const NodeId id : graph.nodes.ids()) {
        progress.report("Storing the graph",
                        static_cast<double>(id.index()) / static_cast<double>(graph.nodes.size()));
        const Node& node = graph.nodes[id];
        std::optional<ModuleId> module;
        std::optional<StackId> stack;
        if (node.moduleStack) {
            module = catalogued.modules[*node.moduleStack];
        }
        if (node.stackTrace) {
            stack = catalogued.stacks[*node.stackTrace];
        }
        addNode.run(catalogued.method, id, node.handle, node.name, node.op, node.originalOp, module, stack,
                    tensorLines(graph, node.inputs), tensorLines(graph, node.outputs));
    }
}

void writeLinks(Database& database, MethodId method, const RecordedMethod& record, const Progress& progress) {
    writeHandles(database, method, record);
    const Graph& graph = record.graph;
    Statement addEdge = database.prepare("INSERT OR IGNORE INTO et_edge VALUES(?, ?, ?)");
    for (const NodeId id : graph.nodes.ids()) {
        progress.stopIfCancelled();
        for (const GraphValueId input : graph.nodes[id].inputs) {
            if (graph.values[input].producer) {
                addEdge.run(method, id, graph.values[input].producer);
            }
        }
    }

    Statement addMapping = database.prepare("INSERT INTO et_delegate_map VALUES(?, ?, ?, ?)");
    Statement addListed = database.prepare("INSERT INTO et_instruction_handle VALUES(?, ?, ?)");
    for (const auto& [instruction, recorded] : record.instructions) {
        for (const DebugHandle handle : recorded.handles) {
            addListed.run(method, instruction, handle);
        }
        for (const auto& [delegateId, handles] : recorded.delegateMap) {
            for (const DebugHandle handle : handles) {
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
