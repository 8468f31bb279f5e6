#include "model/records/backend.h"

namespace etscope {

const Backend& BackendSet::serving(std::string_view backendId) const {
    for (const auto& backend : known) {
        if (backend->serves(backendId)) {
            return *backend;
        }
    }
    return *fallback;
}

const Backend* BackendSet::recognising(std::span<const InnerEvent> events) const {
    for (const InnerEvent& event : events) {
        for (const auto& backend : known) {
            if (backend->recognises(event)) {
                return backend.get();
            }
        }
    }
    return nullptr;
}

}  // namespace etscope
