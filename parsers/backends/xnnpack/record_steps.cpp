// Reads a record's nodes as steps, for a bundle without a program.
#include <algorithm>
#include <unordered_map>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/xnnpack/xnn_step.h"

namespace etscope {
namespace {

/// The node of this call that makes `node`'s first input, looking through quantisation and batch norms.
const Node* sourceInCall(const PartitionIndex& index, const Node& node) {
    constexpr int kLongestDetour = 4;
    const Graph& graph = index.graph();
    const Node* source = &node;
    for (int hop = 0; hop < kLongestDetour && !source->inputs.empty(); ++hop) {
        const std::optional<NodeId> producer = graph.values[source->inputs.front()].producer;
        if (!producer) {
            break;
        }
        source = &graph.nodes[*producer];
        if (!isQuantisation(*source) && !mentions(source->op, "batch_norm")) {
            return source->handle && !index.nodesWith(*source->handle).empty() ? source : nullptr;
        }
    }
    return nullptr;
}

/// A batch norm is folded into the layer before it where it can be, and else runs as a depthwise convolution.
XnnStep batchNormStep(XnnOp sourceOp) {
    if (sourceOp == XnnOp::Convolution || sourceOp == XnnOp::FullyConnected) {
        return {.mayRunAs = {XnnOp::Convolution}, .skipCost = kSkipExpected};
    }
    return {.op = XnnOp::Convolution, .runsAs = {XnnOp::Convolution}, .skipCost = kSkipPlausible};
}

void addConvolutionKinds(const Graph& graph, const Node& node, XnnStep& step) {
    // The record's shapes do not tell a transposed convolution from a plain one.
    step.runsAs.add({XnnOp::Deconvolution});
    if (node.inputs.size() < 2) {
        return;
    }
    const Shape& filter = graph.values[node.inputs[1]].type.shape;
    if (filter.size() > 2 &&
        std::all_of(filter.begin() + 2, filter.end(), [](Extent extent) { return extent.size == 1; })) {
        step.runsAs.add({XnnOp::FullyConnected});
    }
}

XnnStep stepOfNode(const PartitionIndex& index, const Node& node) {
    const Graph& graph = index.graph();
    const Node* source = sourceInCall(index, node);
    const XnnOp sourceOp = source != nullptr ? xnnOpOfNode(source->op) : XnnOp::Unknown;
    if (mentions(node.op, "batch_norm")) {
        return batchNormStep(sourceOp);
    }
    XnnStep step = xnnStepOf(xnnOpOfNode(node.op));
    if (node.inputs.empty() || node.outputs.empty()) {
        return {};
    }
    if (step.op == XnnOp::Convolution) {
        addConvolutionKinds(graph, node, step);
    } else if (step.op == XnnOp::Multiply && node.inputs.size() == 2 && node.inputs[0] == node.inputs[1]) {
        step.runsAs.add({XnnOp::Square});
    }
    if (isUnary(step.op) || isBinary(step.op)) {
        // The backend's passes match patterns of these and replace them whole.
        step.skipCost = kSkipPlausible;
    }
    const bool ofWeights =
        std::ranges::all_of(node.inputs, [&](GraphValueId id) { return graph.values[id].isWeight(); });
    const bool wholeSlice = step.op == XnnOp::Slice &&
                            graph.values[node.inputs.front()].type == graph.values[node.outputs.front()].type;
    const bool fusedClamp = step.op == XnnOp::Clamp && kXnnClamping.contains(sourceOp);
    if (step.op == XnnOp::Clamp && isBinary(sourceOp) && source != nullptr && source->handle) {
        // The backend fuses it into that node, under whose handle the library runs it after all.
        step.label.handles = {*source->handle};
    }
    if (ofWeights || wholeSlice || fusedClamp || step.op == XnnOp::Unknown) {
        step.skipCost = kSkipExpected;
    }
    return step;
}

/// XNNPACK joins five tensors at most, so a longer concatenation goes on in steps that each add four.
std::size_t furtherConcatenations(const Node& node) {
    return xnnOpOfNode(node.op) == XnnOp::Concatenate && node.inputs.size() > 5 ? (node.inputs.size() - 2) / 4
                                                                                : 0;
}

/// A slot that holds any one of several nodes, or of none.
XnnStep stepOfSharedHandle(const PartitionIndex& index, std::span<const Node* const> nodes) {
    XnnStep step{.skipCost = kSkipExpected};
    for (const Node* node : nodes) {
        const XnnStep one = stepOfNode(index, *node);
        step.runsAs.add(one.runsAs);
        step.mayRunAs.add(one.mayRunAs);
    }
    return step;
}

}  // namespace

std::vector<XnnStep> xnnStepsOfRecord(const PartitionIndex& index) {
    std::vector<XnnStep> steps;
    std::unordered_map<DebugHandle, XnnStep> shared;
    for (const PartitionIndex::Slot& slot : index.slots()) {
        if (slot.nodes.empty()) {
            continue;
        }
        if (slot.certain) {
            steps.push_back(stepOfNode(index, *slot.nodes.front()));
        } else {
            const auto [known, added] = shared.try_emplace(slot.handle);
            if (added) {
                known->second = stepOfSharedHandle(index, slot.nodes);
            }
            steps.push_back(known->second);
        }
        addHandle(steps.back().label.handles, slot.handle);
        if (slot.nodes.size() == 1) {
            copyShapes(index.graph(), *slot.nodes.front(), steps.back().label);
            steps.insert(steps.end(), furtherConcatenations(*slot.nodes.front()), XnnStep(steps.back()));
            if (isWholeSilu(slot.nodes.front()->op)) {
                XnnStep product = xnnStepOf(XnnOp::Multiply);
                product.label = steps.back().label;
                steps.push_back(std::move(product));
            }
        }
    }
    return steps;
}

}  // namespace etscope
