// Arm VGF: nested host-side phases of a call, and nothing per operator.

#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

/// Finer phases lie inside the dispatch, so they count as neither accelerator time nor set-up.
PhaseKind vgfPhaseKind(std::string_view id) {
    if (id == "VGF_DISPATCH_AND_WAIT") {
        return PhaseKind::Accelerator;
    }
    return id == "VGF_COPY_INPUTS" || id == "VGF_COPY_OUTPUTS" ? PhaseKind::Copy : PhaseKind::Enclosing;
}

class VgfBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "VgfBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return event.key->delegateId.starts_with("VGF_");
    }
    std::string_view caveat() const override {
        return "VGF times the dispatch of a whole graph and the copies around it; there is no time per "
               "layer.";
    }

protected:
    InnerLabel label(const PartitionIndex& /*partition*/, const InnerEvent& event) const override {
        return phaseLabel(event.key->delegateId, vgfPhaseKind(event.key->delegateId));
    }
};

}  // namespace

std::unique_ptr<const Backend> makeVgfBackend() {
    return std::make_unique<VgfBackend>();
}

}  // namespace etscope
