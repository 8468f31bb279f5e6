// Apple Core ML: one measured prediction, divided among operators by a static cost estimate.
#include <string>

#include <simdjson.h>

#include "model/records/backend_notes.h"
#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"

namespace etscope {
namespace {

/// Where Core ML prefers to run the operator. Empty when the metadata does not say.
std::string preferredComputeUnit(std::string_view metadata) {
    simdjson::dom::parser parser;
    std::string_view unit;
    if (parser.parse(simdjson::padded_string(metadata))["preferredComputeUnit"].get(unit) !=
        simdjson::SUCCESS) {
        return {};
    }
    return unit == "NE" ? "Neural Engine" : std::string(unit);
}

std::optional<double> estimatedCostIn(std::string_view metadata) {
    simdjson::dom::parser parser;
    double cost = 0;
    const auto error = parser.parse(simdjson::padded_string(metadata))["estimatedCost"].get(cost);
    return error == simdjson::SUCCESS ? std::optional(cost) : std::nullopt;
}

class CoreMlBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "CoreMLBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return mentions(event.key->delegateId, ":ios") || mentions(event.metadata, "\"estimatedCost\"");
    }
    std::string_view caveat() const override {
        return "Core ML times only the whole prediction; each operator is given a share of that time "
               "according to Core ML's own cost estimate.";
    }

protected:
    InnerLabel label(const PartitionIndex& partition, const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        InnerLabel label = labelThroughMap(partition, event);
        label.op = id.substr(id.rfind(':') + 1);
        label.placement = Placement::Invented;
        label.estimated = true;
        label.estimatedShare = estimatedCostIn(event.metadata);
        if (const std::string unit = preferredComputeUnit(event.metadata); !unit.empty()) {
            label.note = std::string(kComputeUnitNote) + unit;
        }
        return label;
    }
};

}  // namespace

std::unique_ptr<const Backend> makeCoreMlBackend() {
    return std::make_unique<CoreMlBackend>();
}

}  // namespace etscope
