#pragma once

#include <string_view>
#include <utility>

#include <tsl/robin_map.h>

namespace etscope {

/// What has been made of each distinct text. The texts must outlive it.
template <typename Value>
class TextMap {
public:
    TextMap() { values_.max_load_factor(0.8F); }

    /// Calls `make()`, which must not use this map, only for a text that is new.
    template <typename Make>
    Value findOrMake(std::string_view text, const Make& make) {
        const auto [entry, isNew] = values_.try_emplace(text);
        return isNew ? entry.value() = make() : entry->second;
    }

private:
    /// Keeps the hashes, since texts are long and begin alike.
    tsl::robin_map<std::string_view, Value, std::hash<std::string_view>, std::equal_to<>,
                   std::allocator<std::pair<std::string_view, Value>>, true>
        values_;
};

}  // namespace etscope
