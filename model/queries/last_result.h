#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "model/store/profile.h"

namespace etscope {

/// What `make()` gives, kept in the profile's cache until its caller comes with another key. Each lambda that
/// is passed here has a place of its own.
template <typename Key, typename Make>
auto lastResult(const Profile& profile, Key key, const Make& make) {
    using Result = std::invoke_result_t<const Make&>;
    struct Kept {
        std::optional<Key> key;
        std::shared_ptr<const Result> result;
    };
    Kept& kept = profile.cache<Kept>();
    if (kept.key != key) {
        // Let go first, so that the two do not take memory at once.
        kept = {};
        kept.result = std::make_shared<const Result>(make());
        kept.key = std::move(key);
    }
    return kept.result;
}

}  // namespace etscope
