#include "parsers/backends/registry.h"

namespace etscope {

BackendSet allBackends() {
    return {};
}

}  // namespace etscope
