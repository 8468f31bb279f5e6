#include "tests/support/made_up_method.h"

#include <algorithm>

namespace etscope::test {

MadeUpMethod& MadeUpMethod::node(const std::string& op, int handle, const std::string& module,
                                 const std::vector<int>& inputs) {
    Graph& graph = record.graph;
    const auto namesakes = std::ranges::count(graph.nodes, op, &Node::op);
    Node node{.name = namesakes == 0 ? op : op + "_" + std::to_string(namesakes),
              .op = op,
              .handle = DebugHandle(handle),
              .moduleStack = graph.moduleStacks.add({graph.moduleFrames.add({module})}),
              .inputs = std::vector<GraphValueId>(inputs.begin(), inputs.end()),
              .outputs = {graph.values.add({{.producer = graph.nodes.nextId()}, {"float32", {{8}}}})}};
    std::ranges::replace(node.name, '.', '_');
    graph.nodes.add(std::move(node));
    return *this;
}

MadeUpMethod& MadeUpMethod::kernel(const std::string& op, int handle, const std::vector<int>& inputs) {
    if (handle != 0) {
        record.instructions[program.instructions.nextId()].handles = {DebugHandle(handle)};
    }
    add({.op = op}, inputs);
    return *this;
}

MadeUpMethod& MadeUpMethod::delegate(const std::string& backend, const std::vector<int>& handles) {
    record.instructions[program.instructions.nextId()] = {
        .isDelegate = true,
        .handles = std::vector<DebugHandle>(handles.begin(), handles.end()),
        .backend = backend};
    add({.kind = InstructionKind::Delegate, .backend = backend}, {});
    return *this;
}

void MadeUpMethod::add(Instruction instruction, const std::vector<int>& inputs) {
    instruction.inputs = std::vector<ProgramTensorId>(inputs.begin(), inputs.end());
    instruction.outputs = {program.tensors.add({.type = {"float32", {{8}}}})};
    program.instructions.add(std::move(instruction));
}

Bundle recordBundle(const std::vector<MadeUpMethod>& methods) {
    Input<ExportRecord> record{.name = "made_up.bin"};
    for (const MadeUpMethod& method : methods) {
        record.content.methods.push_back(method.record);
    }
    return {.record = std::move(record)};
}

}  // namespace etscope::test
