// Arm Ethos-U: named phases of a call, and nothing per operator.

#include <algorithm>

#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

class EthosUBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "EthosUBackend"; }
    bool serves(std::string_view backendId) const override {
        // Its name up to release 0.5.
        return backendId == id() || backendId == "ArmBackend";
    }
    bool recognises(const InnerEvent& event) const override {
        return mentions(event.key->name, "EthosUBackend::") || mentions(event.key->name, "ArmBackend::");
    }
    bool suggestsMicrocontroller(std::span<const std::string_view> events) const override {
        // The driver for Linux times a call, but not the NPU within it.
        const auto logs = [&](std::string_view end) {
            return std::ranges::any_of(events, [&](std::string_view event) { return event.ends_with(end); });
        };
        return logs("execute()NPU") || !logs("Backend::execute()");
    }
    std::string_view caveat() const override {
        return "Ethos-U runs a call as one command stream, so it reports the time on the NPU, in copies and "
               "in set-up, but no time per layer.";
    }

protected:
    InnerLabel label(const PartitionIndex& /*partition*/, const InnerEvent& event) const override {
        const std::string_view name = hasDelegateId(event) ? event.key->delegateId : event.key->name;
        // A part of the call is "+", the enclosing event's name, and its own.
        const std::size_t parentEnd = name.find("()");
        if (!name.starts_with('+') || parentEnd == std::string_view::npos) {
            return phaseLabel(name, PhaseKind::Enclosing);
        }
        const std::string_view part = name.substr(parentEnd + 2);
        if (part == "NPU") {
            return phaseLabel(part, PhaseKind::Accelerator);
        }
        return phaseLabel(part, part.starts_with("handles.") ? PhaseKind::Copy : PhaseKind::Setup);
    }
};

}  // namespace

std::unique_ptr<const Backend> makeEthosUBackend() {
    return std::make_unique<EthosUBackend>();
}

}  // namespace etscope
