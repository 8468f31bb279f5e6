#include "model/loading/labels/operator_labeller.h"

#include <algorithm>

#include "model/base/text/escape.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// The record ties an instruction to a handle, which may stand for several operators.
std::string kernelNameInRecord(const Graph& graph, std::span<const NodeId> nodes) {
    if (nodes.empty()) {
        return "unnamed kernel";
    }
    const Node& first = graph.nodes[nodes.front()];
    if (std::ranges::all_of(nodes, [&](NodeId node) { return graph.nodes[node].op == first.op; })) {
        return first.op;
    }
    return first.originalOp.empty() ? "unnamed kernel" : "part of " + first.originalOp;
}

}  // namespace

/// A dump adds nothing to what a program says of an instruction.
std::optional<OperatorId> OperatorLabeller::rowFromProgram(InstructionId instruction) const {
    const auto& listed = builder_.catalog().instructions;
    const auto row = listed.find({id_, instruction});
    return method_.program() != nullptr && row != listed.end() ? std::optional(row->second.op) : std::nullopt;
}

OperatorId OperatorLabeller::kernel(InstructionId instruction, std::string_view nameInDump,
                                    const KernelLink& link) {
    if (const std::optional<OperatorId> row = rowFromProgram(instruction)) {
        return *row;
    }
    const Graph& graph = method_.graph();
    const std::span<const DebugHandle> handles = method_.handlesOf(instruction);
    const std::vector<NodeId> carriers = method_.nodesWith(handles);
    const std::optional<NodeId> node = link.node();
    // A quantisation node claims the root, so its kernel stays with the operator whose handle it has.
    const bool speaksForItself =
        node && graph.nodes[*node].moduleStack && !isQuantizeOp(graph.nodes[*node].op);
    const Attributed to = attributeNodes(graph, handles.empty() || speaksForItself ? link.nodes : carriers);
    OperatorInfo op = charged(OperatorKind::Kernel, handles, to);
    if (handles.empty() && op.attribution != Attribution::None) {
        op.attribution = Attribution::Inferred;
    }
    op.instruction = instruction;
    op.node = node;
    if (const Instruction* listed = method_.instruction(instruction)) {
        op.op = validUtf8(listed->op);
        return finish(std::move(op), tensorsOfInstruction(*method_.program(), *listed, shapes_),
                      to.frames.empty() ? listed->stackTrace : to.frames);
    }
    if (nameInDump.empty()) {
        op.op = kernelNameInRecord(graph, carriers);
        return finish(std::move(op), tensorsOfNodes(graph, carriers), to.frames);
    }
    op.op = nameInDump;
    // A kernel that took a node's place, such as a packed embedding, has other arguments than that node.
    const std::vector<NodeId> namesakes =
        handles.empty() ? std::vector<NodeId>() : nodesRunBy(nameInDump, graph, node ? link.nodes : carriers);
    return finish(std::move(op), tensorsOfNodes(graph, namesakes), to.frames);
}

OperatorId OperatorLabeller::delegateCall(InstructionId instruction, std::string_view backend) {
    const std::optional<OperatorId> row = rowFromProgram(instruction);
    if (row && builder_.catalog().operators[*row].backend == backend) {
        return *row;
    }
    const Attributed to = attribute(method_, method_.ownHandlesOf(instruction));
    OperatorInfo op = charged(OperatorKind::Delegate, method_.handlesOf(instruction), to);
    op.instruction = instruction;
    op.op = "delegate call";
    op.backend = validUtf8(backend);
    const Instruction* listed = method_.instruction(instruction);
    return finish(
        std::move(op),
        listed != nullptr ? tensorsOfInstruction(*method_.program(), *listed, shapes_) : OperatorTensors{},
        to.frames);
}

OperatorId OperatorLabeller::delegateOp(const EventKey& event, std::string_view backend,
                                        const InnerLabel& label) {
    const Attributed to = attribute(method_, label.handles);
    OperatorInfo op = charged(OperatorKind::DelegateOp, label.handles, to);
    if (label.inferred && op.attribution != Attribution::None) {
        op.attribution = Attribution::Inferred;
    }
    op.instruction = event.instruction;
    op.delegateId = event.delegateId.empty() ? event.name : event.delegateId;
    op.op = label.op.empty() ? op.delegateId : validUtf8(label.op);
    op.backend = validUtf8(backend);
    op.inserted = label.inserted;
    op.estimated = label.estimated;
    op.note = validUtf8(label.note);
    const bool backendKnows = label.inferred || !label.inputs.empty() || !label.outputs.empty();
    return finish(std::move(op),
                  backendKnows ? OperatorTensors{withTrueShapes(label.inputs, method_.graph(), to.nodes),
                                                 withTrueShapes(label.outputs, method_.graph(), to.nodes)}
                               : tensorsOfNodes(method_.graph(), to.nodes),
                  to.frames);
}

OperatorId OperatorLabeller::overhead(bool instructionsAreTimed) {
    OperatorInfo op = charged(OperatorKind::Overhead, {}, {});
    op.op = instructionsAreTimed ? "overhead" : "not broken down";
    op.note = instructionsAreTimed ? "The rest of the run: dispatch, jumps, moves and the tracer itself."
                                   : "The dump does not time instructions, so this holds the kernels too.";
    return builder_.intern(std::move(op));
}

std::optional<ModuleId> OperatorLabeller::moduleOf(std::span<const DebugHandle> handles) {
    const Attributed to = attribute(method_, handles);
    return to.attribution == Attribution::None ? std::nullopt
                                               : std::optional(builder_.module(id_, to.module));
}

OperatorInfo OperatorLabeller::charged(OperatorKind kind, std::span<const DebugHandle> handles,
                                       const Attributed& to) {
    OperatorInfo op{.method = id_,
                    .kind = kind,
                    .module = builder_.module(id_, to.module),
                    .attribution = to.attribution,
                    .handles = {handles.begin(), handles.end()}};
    std::ranges::sort(op.handles);
    op.handles.erase(std::unique(op.handles.begin(), op.handles.end()), op.handles.end());
    for (const std::string_view sharer : to.sharers) {
        op.sharers.push_back(builder_.module(id_, sharer));
    }
    return op;
}

OperatorId OperatorLabeller::finish(OperatorInfo op, OperatorTensors tensors,
                                    std::span<const StackFrame> frames) {
    builder_.setTensors(op, std::move(tensors));
    op.stack = builder_.stack(frames);
    if (op.stack) {
        op.source = builder_.sourceOf(*op.stack);
    }
    return builder_.intern(std::move(op));
}

}  // namespace etscope
