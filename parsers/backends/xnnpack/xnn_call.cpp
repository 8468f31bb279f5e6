#include "parsers/backends/xnnpack/xnn_call.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

class XnnCall {
public:
    XnnCall(std::vector<XnnEvent> events, std::vector<XnnStep> steps, XnnStepSource source)
        : events_(std::move(events)),
          steps_(std::move(steps)),
          fromBlob_(source == XnnStepSource::Blob),
          changesLayout_(std::ranges::any_of(steps_, wantsChannelsLast)) {}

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
        result.fits = result.fits && !differsInQuantisation();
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
    /// The backend's passes put transposes, and for other ranks reshapes, around these.
    static bool wantsChannelsLast(const XnnStep& step) {
        constexpr XnnOpSet kOfImages{XnnOp::ArgMaxPool,    XnnOp::AveragePool, XnnOp::Convolution,
                                     XnnOp::Deconvolution, XnnOp::MaxPool,     XnnOp::Mean,
                                     XnnOp::PRelu,         XnnOp::Resize};
        return step.runsAs.overlaps(kOfImages);
    }

    static bool isLandmark(XnnOp op) {
        constexpr XnnOpSet kComeAndGo{XnnOp::AnyUnary, XnnOp::Clamp, XnnOp::Concatenate,
                                      XnnOp::Pack,     XnnOp::Pad,   XnnOp::Unknown};
        return !kXnnGlue.contains(op) && !kComeAndGo.contains(op);
    }

    /// Whether an event ran in floating point where all nodes of its kind are quantised, or the reverse.
    bool differsInQuantisation() const {
        XnnOpSet floating;
        XnnOpSet quantised;
        for (const XnnStep& step : steps_) {
            for (const XnnOpSet kinds : {step.runsAs, step.mayRunAs}) {
                floating.add(step.quantisedWeights.value_or(false) ? XnnOpSet() : kinds);
                quantised.add(step.quantisedWeights.value_or(true) ? kinds : XnnOpSet());
            }
        }
        return std::ranges::any_of(events_, [&](const XnnEvent& event) {
            return floating.contains(event.op) != quantised.contains(event.op) &&
                   quantised.contains(event.op) != event.quantised;
        });
    }

    int skipCost(XnnOp op) const {
        if (op == XnnOp::Unknown || op == XnnOp::Pack) {
            return kSkipExpected;
        }
        if (fromBlob_) {
            // The library drops conversions far more often than it adds them.
            return op == XnnOp::Convert ? kSkipUnexplained - 1 : kSkipUnexplained;
        }
        if (op == XnnOp::Reshape || op == XnnOp::Transpose) {
            return changesLayout_ ? kSkipExpected : kSkipPlausible;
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
            explainNoModule(label, added.contains(event.op) && pairing.neverPaired(),
                            "it could not be matched to a graph node with certainty");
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
                explainNoModule(label, std::ranges::all_of(pairing.steps, inserted),
                                "the backend kept no link to the model's graph");
                return;
            }
            for (const DebugHandle handle : handles) {
                addHandle(label.handles, handle);
            }
        }
        label.inferred = true;
        if (pairing.steps.size() > 1) {
            label.note = fmt::format("it matches {} graph nodes equally well", pairing.steps.size());
        }
    }

    static void explainNoModule(InnerLabel& label, bool inserted, std::string_view otherwise) {
        label.note = inserted ? "added by the backend to change a tensor's layout or type" : otherwise;
        if (inserted) {
            markInserted(label);
        }
    }

    std::vector<XnnEvent> events_;
    std::vector<XnnStep> steps_;
    bool fromBlob_;
    bool changesLayout_;
    std::vector<SequenceItem> stepItems_;
    std::vector<bool> taken_;
};

}  // namespace

void alignXnnCall(std::vector<XnnEvent> events, std::vector<XnnStep> steps, XnnStepSource source,
                  Alignment& result) {
    XnnCall(std::move(events), std::move(steps), source).alignInto(result);
}

}  // namespace etscope
