// XNNPACK: events carry only an operator's type, so they are lined up with the partition's nodes in order.
#include <algorithm>
#include <string>
#include <unordered_set>

#include <fmt/format.h>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/factories.h"
#include "parsers/backends/xnnpack/xnn_step.h"

namespace etscope {
namespace {

/// `Add (ND)` for `Add (ND) #2`. Empty for an id of another form.
std::string_view xnnEventType(std::string_view id) {
    const std::size_t mark = id.rfind(" #");
    const bool numbered =
        mark != id.npos && mark + 2 < id.size() && id.find_first_not_of("0123456789", mark + 2) == id.npos;
    return numbered ? id.substr(0, mark) : std::string_view();
}

struct XnnEvent {
    /// Among all of the call's events.
    std::size_t position = 0;
    XnnOp op = XnnOp::Unknown;
    bool quantised = false;
};

/// Lines up one call's events with its steps, and writes what follows into their labels.
class XnnCall {
public:
    XnnCall(std::vector<XnnEvent> events, std::vector<XnnStep> steps, bool fromBlob)
        : events_(std::move(events)), steps_(std::move(steps)), fromBlob_(fromBlob) {}

    void alignInto(Alignment& result) {
        std::vector<SequenceItem> eventItems;
        for (const XnnEvent& event : events_) {
            eventItems.push_back({skipCost(event.op), isLandmark(event.op)});
        }
        for (const XnnStep& step : steps_) {
            stepItems_.push_back({step.skipCost, isLandmark(step.op) && step.skipCost != kSkipExpected});
        }
        const SequenceAlignment alignment = alignSequences(
            eventItems, stepItems_,
            [this](std::size_t event, std::size_t step) { return pairCost(events_[event], step); });
        judgeFit(result, eventItems, stepItems_, alignment);
        // The record's small costs come of guessing at the backend's passes, and must not choose a method.
        result.cost = fromBlob_ ? alignment.cost : result.unpaired * kSkipUnexplained;

        taken_.resize(steps_.size());
        for (const std::optional<std::size_t> step : alignment.example) {
            if (step) {
                taken_[*step] = true;
            }
        }
        for (std::size_t at = 0; at < events_.size(); ++at) {
            describe(events_[at], alignment.pairings[at], result.labels[events_[at].position]);
        }
    }

private:
    static bool isLandmark(XnnOp op) {
        constexpr XnnOpSet kComeAndGo{XnnOp::AnyUnary, XnnOp::Clamp, XnnOp::Concatenate,
                                      XnnOp::Pack,     XnnOp::Pad,   XnnOp::Unknown};
        return !kXnnGlue.contains(op) && !kComeAndGo.contains(op);
    }

    int skipCost(XnnOp op) const {
        if (op == XnnOp::Unknown || op == XnnOp::Pack) {
            return kSkipExpected;
        }
        if (fromBlob_) {
            // The library drops conversions far more often than it adds them.
            return op == XnnOp::Convert ? kSkipUnexplained - 1 : kSkipUnexplained;
        }
        return kXnnGlue.contains(op) || op == XnnOp::AnyUnary ? kSkipExpected : kSkipUnexplained;
    }

    int pairCost(const XnnEvent& event, std::size_t at) const {
        const XnnStep& step = steps_[at];
        if (event.op == XnnOp::Unknown) {
            return unknownPairCost(stepItems_[at]);
        }
        if (step.runsAs.contains(event.op)) {
            return step.quantisedWeights.value_or(event.quantised) == event.quantised ? 0 : kCannotPair;
        }
        // A node of a kind that is newer than this program may run as anything.
        const bool newKind = fromBlob_ && step.op == XnnOp::Unknown;
        return step.mayRunAs.contains(event.op) ? 1 : newKind ? kSkipPlausible : kCannotPair;
    }

    /// The handles of a step and of those folded into it. Conversions, whose handles are borrowed, count
    /// last.
    std::vector<DebugHandle> handlesOf(std::size_t at) const {
        constexpr int kLongestChain = 64;
        std::vector<DebugHandle> handles;
        std::optional<std::size_t> link = at;
        for (int length = 0; link && length < kLongestChain && (link == at || !taken_[*link]); ++length) {
            if (steps_[*link].op != XnnOp::Convert) {
                handles.insert(handles.end(), steps_[*link].label.handles.begin(),
                               steps_[*link].label.handles.end());
            }
            link = steps_[*link].absorbs;
        }
        return handles.empty() ? steps_[at].label.handles : handles;
    }

    void describe(const XnnEvent& event, const EventPairing& pairing, InnerLabel& label) const {
        if (event.op == XnnOp::Unknown) {
            label.note = "an operator type that etscope does not know";
            return;
        }
        const auto inserted = [this](std::size_t step) { return steps_[step].label.inserted; };
        if (!pairing.alwaysPaired()) {
            // Not so a copy, which may be a concatenation's, nor a conversion that the record's graph holds.
            const XnnOpSet added =
                fromBlob_ ? XnnOpSet{XnnOp::Convert, XnnOp::Pack} : XnnOpSet{XnnOp::Transpose, XnnOp::Pack};
            label.inserted = added.contains(event.op) && pairing.neverPaired();
            label.note = label.inserted ? kInsertedNote : "no node of the partition is surely this one";
            return;
        }
        if (pairing.steps.size() == 1) {
            label.inputs = steps_[pairing.steps.front()].label.inputs;
            label.outputs = steps_[pairing.steps.front()].label.outputs;
        }
        for (const std::size_t step : pairing.steps) {
            const std::vector<DebugHandle> handles = handlesOf(step);
            if (handles.empty()) {
                label.handles.clear();
                label.inserted = std::ranges::all_of(pairing.steps, inserted);
                label.note = label.inserted ? kInsertedNote : "the backend kept no link to the model's graph";
                return;
            }
            for (const DebugHandle handle : handles) {
                addHandle(label.handles, handle);
            }
        }
        label.inferred = true;
        if (pairing.steps.size() > 1) {
            label.note = fmt::format("one of {} nodes that fit equally well", pairing.steps.size());
        }
    }

    static constexpr const char* kInsertedNote = "added by the backend to change a tensor's layout or type";

    std::vector<XnnEvent> events_;
    std::vector<XnnStep> steps_;
    bool fromBlob_;
    std::vector<SequenceItem> stepItems_;
    std::vector<bool> taken_;
};

/// Whether the record has nodes of this kind under the node's handle, and none can have its size.
bool differsInSize(const XnnBlob& blob, const XnnNode& node, const PartitionIndex& index) {
    // A long concatenation is cut into several.
    if (!node.handle || !node.output || node.op == XnnOp::Concatenate || node.op == XnnOp::ArgMaxPool ||
        kXnnGlue.contains(node.op)) {
        return false;
    }
    bool differs = false;
    for (const Node* carrier : index.nodesWith(*node.handle)) {
        const Shape* shape = index.outputShape(*carrier);
        if (shape != nullptr && xnnOpOfNode(carrier->op) == node.op) {
            if (!isStatic(*shape) ||
                elementCount(*shape) == elementCount(blob.tensors[*node.output].type.shape)) {
                return false;
            }
            differs = true;
        }
    }
    return differs;
}

class XnnpackBackend final : public Backend {
public:
    std::string_view id() const override { return "XnnpackBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return !xnnEventType(event.key->delegateId).empty();
    }
    std::string_view caveat() const override {
        return "XNNPACK times each operator in whole microseconds but does not say which layer it is; "
               "modules are inferred from the order of the partition's nodes.";
    }

    Alignment align(const Partition& partition, std::span<const InnerEvent> events) const override {
        Alignment result;
        std::vector<XnnEvent> operators;
        for (const InnerEvent& event : events) {
            const std::string_view type = xnnEventType(event.key->delegateId);
            if (type.empty()) {
                addForeignEvent(result, event);
                continue;
            }
            operators.push_back(
                {result.labels.size(), xnnOpOfEvent(type), mentions(type, ", Q") || mentions(type, ", PQ")});
            // The library has no name for the table that replaces a chain of quantised operators.
            const bool lookup = type.starts_with("Invalid Unary Op");
            result.labels.push_back(
                {.placement = Placement::Invented, .op = std::string(lookup ? "Lookup Table" : type)});
        }
        if (operators.empty()) {
            return result;
        }
        const PartitionIndex index(partition);
        if (const std::optional<XnnBlob> blob = readXnnBlob(partition.blob)) {
            XnnCall(std::move(operators), xnnStepsOfBlob(*blob, partition, index), true).alignInto(result);
        } else if (std::vector<XnnStep> steps = xnnStepsOfRecord(index); !steps.empty()) {
            XnnCall(std::move(operators), std::move(steps), false).alignInto(result);
        }
        return result;
    }

    std::string contradiction(const Partition& partition) const override {
        const std::optional<XnnBlob> blob = readXnnBlob(partition.blob);
        if (!blob || partition.recorded == nullptr) {
            return {};
        }
        const PartitionIndex index(partition);
        const std::unordered_set<DebugHandle> listed(partition.recorded->handles.begin(),
                                                     partition.recorded->handles.end());
        for (const XnnNode& node : blob->nodes) {
            if (node.handle && !listed.contains(*node.handle)) {
                return fmt::format("the program's partition holds debug handle {}, and the record's does not",
                                   node.handle->value());
            }
            if (node.handle && differsInSize(*blob, node, index)) {
                return fmt::format("the node with debug handle {} has another shape in the program",
                                   node.handle->value());
            }
        }
        return {};
    }
};

}  // namespace

std::unique_ptr<const Backend> makeXnnpackBackend() {
    return std::make_unique<XnnpackBackend>();
}

}  // namespace etscope
