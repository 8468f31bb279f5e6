// NXP Neutron: one event for each NPU kernel, read from the NPU's own counter.
#include <string>

#include "parsers/backends/common/eventwise_backend.h"

namespace etscope {
namespace {

class NeutronBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "NeutronBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return event.key->delegateIdIsInteger && event.metadata.size() == 1;
    }
    bool suggestsMicrocontroller(std::span<const std::string_view> /*events*/) const override { return true; }
    std::string_view caveat() const override {
        return "Neutron's kernels are timed by the NPU's own counter, whose rate is not recorded. The counts "
               "show which kernels of a call cost most, but are not included in any total of time.";
    }

protected:
    InnerLabel label(const PartitionIndex& partition, const InnerEvent& event) const override {
        InnerLabel label = labelThroughMap(partition, event);
        label.role = InnerRole::Counter;
        label.placement = Placement::None;
        label.counterUnit = CounterUnit::Cycles;
        label.perOperator = true;
        if (!recognises(event)) {
            return label;
        }
        const auto functionCode = static_cast<unsigned char>(event.metadata.front());
        label.note = "kernel function " + std::to_string(functionCode);
        if (functionCode == 0) {
            return {.role = InnerRole::Counter,
                    .placement = Placement::None,
                    .op = "profiling dump",
                    .inserted = true,
                    .note = "the profiler's own work; mixes NPU cycles with host ticks",
                    .counterUnit = CounterUnit::Count};
        }
        return label;
    }
};

}  // namespace

std::unique_ptr<const Backend> makeNeutronBackend() {
    return std::make_unique<NeutronBackend>();
}

}  // namespace etscope
