#include "parsers/backends/registry.h"

#include "parsers/backends/factories.h"

namespace etscope {

BackendSet allBackends() {
    BackendSet backends;
    for (const auto make : {makeXnnpackBackend, makeVulkanBackend, makeCoreMlBackend, makeQnnBackend,
                            makeEthosUBackend, makeVgfBackend, makeNeutronBackend}) {
        backends.known.push_back(make());
    }
    backends.fallback = makeOtherBackend();
    return backends;
}

}  // namespace etscope
