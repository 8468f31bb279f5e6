#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include <tsl/robin_map.h>

#include "model/base/id.h"

namespace etscope {

template <typename... Values>
std::size_t hashOf(const Values&... values) {
    std::size_t hash = 0;
    ((hash = hash * 1'000'003 + std::hash<Values>()(values)), ...);
    return hash;
}

/// Finds things by their content in an IdVector that is kept elsewhere. Unlike a map, it holds no second
/// copy of them and allocates nothing for each.
template <typename Key>
class HashIndex {
public:
    HashIndex() { newest_.max_load_factor(0.8F); }

    /// The id that was added with this hash, and for which `matches(id)` holds.
    template <typename Matches>
    std::optional<Key> find(std::size_t hash, const Matches& matches) const {
        const auto newest = newest_.find(markOf(hash));
        std::optional<Key> id = newest == newest_.end() ? std::nullopt : std::optional(newest->second);
        while (id && !matches(*id)) {
            id = older_[*id];
        }
        return id;
    }

    /// Each id of the vector must be added, in order.
    Key add(std::size_t hash, Key id) {
        const auto [newest, isNew] = newest_.try_emplace(markOf(hash), id);
        older_.add(isNew ? std::nullopt : std::optional(std::exchange(newest.value(), id)));
        return id;
    }

    /// The id of an equal item, or else of this one, added to `items`.
    template <typename Item>
    Key intern(std::size_t hash, IdVector<Key, Item>& items, Item item) {
        const std::optional<Key> known = find(hash, [&](Key id) { return items[id] == item; });
        return known ? *known : add(hash, items.add(std::move(item)));
    }

private:
    /// Scatters hashes that lie close together, as those of integers do.
    static std::uint32_t markOf(std::uint64_t hash) {
        return static_cast<std::uint32_t>(hash * 0x9E3779B97F4A7C15 >> 32U);
    }

    tsl::robin_map<std::uint32_t, Key> newest_;
    /// Links the ids that share a hash, since callers hash only some of an item's fields.
    IdVector<Key, std::optional<Key>> older_;
};

}  // namespace etscope
