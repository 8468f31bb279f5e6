// Any backend that has no file of its own: its events are host time, charged through the delegate map.

#include "parsers/backends/common/eventwise_backend.h"

namespace etscope {
namespace {

class OtherBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return {}; }
    bool recognises(const InnerEvent& /*event*/) const override { return false; }
    std::string_view caveat() const override {
        return "etscope has no specific support for this backend. Any events that it logs are read as time "
               "on the host, and are attributed to a module only if the ETRecord's delegate map lists them.";
    }

protected:
    InnerLabel label(const PartitionIndex& partition, const InnerEvent& event) const override {
        return labelThroughMap(partition, event);
    }
    bool accepts(std::span<const InnerEvent> /*events*/) const override { return true; }
};

}  // namespace

std::unique_ptr<const Backend> makeOtherBackend() {
    return std::make_unique<OtherBackend>();
}

}  // namespace etscope
