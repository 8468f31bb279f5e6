// Reads a blob's nodes as steps, foreseeing the rewrites that the library makes when it loads them.
#include <algorithm>
#include <iterator>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/xnnpack/lost_handles.h"
#include "parsers/backends/xnnpack/xnn_step.h"

namespace etscope {
namespace {

class BlobSteps {
public:
    BlobSteps(const XnnBlob& blob, const PartitionIndex& index) : blob_(blob), index_(index) {}

    std::vector<XnnStep> read(const LostHandles& lost) {
        for (const XnnNode& node : blob_.nodes) {
            const XnnNodeId id(steps_.size());
            XnnStep& step = steps_.emplace_back(xnnStepOf(node.op));
            if (const auto found = lost.find(id); found != lost.end()) {
                step.label.handles = found->second;
            } else if (node.handle) {
                step.label.handles = {*node.handle};
            }
            step.label.inserted = !node.handle && kXnnGlue.contains(node.op);
            addShapes(node, step.label);
            if (node.output && !node.inputs.empty()) {
                addSynonyms(node, step);
                foreseeFusion(node, id);
            }
        }
        foreseeLookupTables();
        return std::move(steps_);
    }

private:
    const XnnTensor& input(const XnnNode& node) const { return blob_.tensors[node.inputs.front()]; }

    bool hasScalarOperand(const XnnNode& node) const {
        return isBinary(node.op) && std::ranges::any_of(node.inputs, [this](XnnTensorId id) {
                   return blob_.tensors[id].constant && elementCount(blob_.tensors[id].type.shape) == 1;
               });
    }

    /// The earlier node whose result only `node` reads, and so may be fused with it.
    std::optional<XnnNodeId> soleSource(const XnnNode& node, XnnNodeId id) const {
        const auto operand = std::ranges::find_if(
            node.inputs, [this](XnnTensorId input) { return !blob_.tensors[input].constant; });
        if (operand == node.inputs.end()) {
            return std::nullopt;
        }
        const XnnTensor& tensor = blob_.tensors[*operand];
        return !tensor.external && tensor.consumers.size() == 1 && tensor.producer < id ? tensor.producer
                                                                                        : std::nullopt;
    }

    /// The record's shapes are in the model's layout and know their bounds, so they come first.
    void addShapes(const XnnNode& node, InnerLabel& label) const {
        const auto carriers = label.handles.size() == 1 ? index_.nodesWith(label.handles.front())
                                                        : std::span<const Node* const>();
        if (carriers.size() == 1 && xnnOpOfNode(carriers.front()->op) == node.op &&
            node.op != XnnOp::Concatenate) {
            copyShapes(index_.graph(), *carriers.front(), label);
            return;
        }
        const auto typeOf = [this](XnnTensorId id) {
            TensorType type = blob_.tensors[id].type;
            if (index_.dynamic() && !blob_.tensors[id].constant) {
                markAsBounds(type);
            }
            return type;
        };
        std::ranges::transform(node.inputs, std::back_inserter(label.inputs), typeOf);
        if (node.output) {
            label.outputs.push_back(typeOf(*node.output));
        }
    }

    void addSynonyms(const XnnNode& node, XnnStep& step) const {
        if (node.pointwise) {
            step.runsAs.add({XnnOp::FullyConnected});
        }
        if (node.op == XnnOp::Multiply && node.inputs.front() == node.inputs.back()) {
            step.runsAs.add({XnnOp::Square});
        }
        if (hasScalarOperand(node)) {
            // A bound becomes a clamp, a divisor a factor, and a neutral operand nothing at all.
            const bool bound = node.op == XnnOp::Minimum || node.op == XnnOp::Maximum;
            step.mayRunAs.add(
                {bound ? XnnOp::Clamp : XnnOp::Copy, node.op == XnnOp::Divide ? XnnOp::Multiply : node.op});
            step.skipCost = kSkipPlausible;
        }
        constexpr XnnOpSet kWeighted{XnnOp::Convolution, XnnOp::Deconvolution, XnnOp::FullyConnected};
        if (kWeighted.contains(node.op) && node.inputs.size() > 1 && blob_.tensors[node.inputs[1]].constant) {
            step.quantisedWeights = blob_.tensors[node.inputs[1]].quantised;
        }
    }

    void foreseeFusion(const XnnNode& node, XnnNodeId id) {
        XnnStep& step = steps_[id.index()];
        const XnnTensor& output = blob_.tensors[*node.output];
        const bool unused = output.consumers.empty() && !output.external && node.op != XnnOp::ArgMaxPool;
        const bool packedByConsumers =
            output.dynamicallyQuantised && std::ranges::all_of(output.consumers, [this](XnnNodeId consumer) {
                return blob_.nodes[consumer].op == XnnOp::FullyConnected ||
                       blob_.nodes[consumer].op == XnnOp::BatchMatMul;
            });
        if (unused || packedByConsumers) {
            step.skipCost = kSkipExpected;
        }
        const std::optional<XnnNodeId> source = soleSource(node, id);
        if (!source) {
            return;
        }
        XnnStep& before = steps_[source->index()];
        // Of two clamps that no other node takes, either may be the one that is left.
        const bool takesClamp = kXnnClamping.contains(before.op) ||
                                (before.op == XnnOp::Clamp && before.skipCost == kSkipExpected);
        if (node.op == XnnOp::Concatenate && before.op == XnnOp::Concatenate && !node.handle) {
            // The rest of a concatenation that was too long for one node.
            step.label.handles = before.label.handles;
        }
        if ((node.op == XnnOp::Clamp && takesClamp) || node.op == XnnOp::Copy) {
            step.skipCost = kSkipExpected;
        } else if (before.op == XnnOp::Copy || (before.op == XnnOp::Pad && node.op == XnnOp::Convolution)) {
            before.skipCost = kSkipExpected;
        } else if (before.op == XnnOp::Reshape && node.op == XnnOp::Reshape) {
            before.skipCost = kSkipExpected;
            step.absorbs = source->index();
        }
    }

    /// A chain of elementwise nodes from one 8-bit tensor to another runs as one look-up, in the last's
    /// place.
    void foreseeLookupTables() {
        constexpr std::size_t kLongestChain = 10;
        const auto elementwise = [this](const XnnNode& node) {
            return node.output && !node.inputs.empty() && (isUnary(node.op) || hasScalarOperand(node));
        };
        for (XnnNodeId last(0); blob_.nodes.contains(last); last = XnnNodeId(last.index() + 1)) {
            const XnnNode& node = blob_.nodes[last];
            if (!elementwise(node) || !blob_.tensors[*node.output].quantised ||
                blob_.tensors[*node.output].dynamicallyQuantised) {
                continue;
            }
            std::vector<XnnNodeId> chain{last};
            std::size_t fused = 0;
            while (chain.size() < kLongestChain) {
                const std::optional<XnnNodeId> source = soleSource(blob_.nodes[chain.back()], chain.back());
                if (!source || !elementwise(blob_.nodes[*source]) ||
                    (blob_.nodes[*source].op == XnnOp::Clamp &&
                     steps_[source->index()].skipCost == kSkipExpected)) {
                    break;
                }
                chain.push_back(*source);
                fused = input(blob_.nodes[*source]).quantised ? chain.size() : fused;
            }
            for (std::size_t link = 1; link < fused; ++link) {
                steps_[chain[link].index()].skipCost = kSkipExpected;
                steps_[chain[link - 1].index()].absorbs = chain[link].index();
            }
            if (fused > 1) {
                steps_[last.index()].runsAs.add({XnnOp::AnyUnary});
            }
        }
    }

    const XnnBlob& blob_;
    const PartitionIndex& index_;
    std::vector<XnnStep> steps_;
};

}  // namespace

std::vector<XnnStep> xnnStepsOfBlob(const XnnBlob& blob, const Partition& partition,
                                    const PartitionIndex& index) {
    return BlobSteps(blob, index).read(findLostHandles(blob, partition));
}

}  // namespace etscope
