#include "parsers/backends/registry.h"

namespace etscope {

// Each backend is private to its file, which defines one of these.
std::unique_ptr<const Backend> makeXnnpackBackend();
std::unique_ptr<const Backend> makeVulkanBackend();
std::unique_ptr<const Backend> makeCoreMlBackend();
std::unique_ptr<const Backend> makeQnnBackend();
std::unique_ptr<const Backend> makeEthosUBackend();
std::unique_ptr<const Backend> makeVgfBackend();
std::unique_ptr<const Backend> makeNeutronBackend();
std::unique_ptr<const Backend> makeOtherBackend();

BackendSet allBackends() {
    BackendSet backends;
    // With only a dump, the first one that recognises a call's events gets them.
    for (const auto make : {makeXnnpackBackend, makeVulkanBackend, makeCoreMlBackend, makeQnnBackend,
                            makeEthosUBackend, makeVgfBackend, makeNeutronBackend}) {
        backends.known.push_back(make());
    }
    backends.fallback = makeOtherBackend();
    return backends;
}

}  // namespace etscope
