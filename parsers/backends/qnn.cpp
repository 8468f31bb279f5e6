// Qualcomm QNN: events carry a measurement in place of their end time.
#include <array>
#include <string>
#include <utility>

#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

constexpr std::string_view kQnnOperatorMark = ":OpId_";
constexpr std::array<std::pair<std::string_view, CounterUnit>, 4> kQnnUnits{{
    {" (cycles)", CounterUnit::Cycles},
    {" (us)", CounterUnit::Microseconds},
    {" (bytes)", CounterUnit::Bytes},
    {" (count)", CounterUnit::Count},
}};

CounterUnit qnnUnit(std::string_view id) {
    for (const auto& [suffix, unit] : kQnnUnits) {
        if (id.ends_with(suffix)) {
            return unit;
        }
    }
    // Before release 1.3 only the vendor's wording tells.
    if (mentions(id, "cycles") || mentions(id, kQnnOperatorMark)) {
        return CounterUnit::Cycles;
    }
    return mentions(id, " time") ? CounterUnit::Microseconds : CounterUnit::Count;
}

class QnnBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "QnnBackend"; }
    bool recognises(const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        return mentions(id, kQnnOperatorMark) || mentions(id, "(execute) time") ||
               mentions(id, "HVX threads");
    }
    std::string_view caveat() const override {
        return "QNN reports cycles and other counters, not host time: they rank a call's operators but stay "
               "out of every sum.";
    }

protected:
    InnerLabel label(const PartitionIndex& partition, const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        const std::size_t mark = id.find(kQnnOperatorMark);
        InnerLabel label{.role = InnerRole::Counter,
                         .placement = Placement::None,
                         .op = id.substr(0, mark),
                         .counterUnit = qnnUnit(id),
                         .perOperator = mark != std::string::npos};
        // The map is keyed by tensor, and a node's first result is named after it. The record's own
        // node names are no guide: the backend's passes number them afresh.
        if (const auto* handles = label.perOperator ? partition.mapped(label.op + "@0") : nullptr) {
            for (const DebugHandle handle : *handles) {
                addHandle(label.handles, handle);
            }
            label.inferred = true;
        }
        return label;
    }
};

}  // namespace

std::unique_ptr<const Backend> makeQnnBackend() {
    return std::make_unique<QnnBackend>();
}

}  // namespace etscope
