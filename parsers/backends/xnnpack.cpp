// XNNPACK.

#include "parsers/backends/common/eventwise_backend.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/factories.h"

namespace etscope {
namespace {

class XnnpackBackend final : public EventwiseBackend {
public:
    std::string_view id() const override { return "XnnpackBackend"; }
    bool recognises(const InnerEvent& event) const override { return mentions(event.key->delegateId, " #"); }

protected:
    InnerLabel label(const PartitionIndex& /*partition*/, const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        return {.placement = Placement::Invented, .op = id.substr(0, id.rfind(" #"))};
    }
};

}  // namespace

std::unique_ptr<const Backend> makeXnnpackBackend() {
    return std::make_unique<XnnpackBackend>();
}

}  // namespace etscope
