// Vulkan.

#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/factories.h"

namespace etscope {
namespace {

class VulkanBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "VulkanBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return event.key->delegateId.starts_with("ETVK_") ||
               mentions(event.key->delegateId, "\"dispatch_id\"");
    }

protected:
    InnerLabel label(const PartitionIndex& /*partition*/, const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        return id.starts_with("ETVK_") ? phaseLabel(id, PhaseKind::Enclosing)
                                       : InnerLabel{.placement = Placement::OwnClock, .op = "shader"};
    }
};

}  // namespace

std::unique_ptr<const Backend> makeVulkanBackend() {
    return std::make_unique<VulkanBackend>();
}

}  // namespace etscope
