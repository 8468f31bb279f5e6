#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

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
    /// The id that was added with this hash, and for which `matches(id)` holds.
    template <typename Matches>
    std::optional<Key> find(std::size_t hash, const Matches& matches) const {
        const std::uint32_t mark = markOf(hash);
        for (std::size_t at = wrap(mark); slots_[at].mark != kFree; at = wrap(at + 1)) {
            if (slots_[at].mark == mark && matches(slots_[at].id)) {
                return slots_[at].id;
            }
        }
        return std::nullopt;
    }

    Key add(std::size_t hash, Key id) {
        if (++used_ * 2 > slots_.size()) {
            for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
                if (slot.mark != kFree) {
                    place(slot);
                }
            }
        }
        place({markOf(hash), id});
        return id;
    }

    /// The id of an equal item, or else of this one, added to `items`.
    template <typename Item>
    Key intern(std::size_t hash, IdVector<Key, Item>& items, Item item) {
        const std::optional<Key> known = find(hash, [&](Key id) { return items[id] == item; });
        return known ? *known : add(hash, items.add(std::move(item)));
    }

private:
    static constexpr std::uint32_t kFree = 0;

    struct Slot {
        std::uint32_t mark = kFree;
        Key id;
    };

    /// Scatters hashes that lie close together, as those of integers do.
    static std::uint32_t markOf(std::uint64_t hash) {
        return std::max(static_cast<std::uint32_t>(hash * 0x9E3779B97F4A7C15 >> 32U), kFree + 1);
    }
    std::size_t wrap(std::size_t position) const { return position & (slots_.size() - 1); }

    void place(Slot slot) {
        std::size_t at = wrap(slot.mark);
        while (slots_[at].mark != kFree) {
            at = wrap(at + 1);
        }
        slots_[at] = slot;
    }

    /// A power of two of them, at most half in use.
    std::vector<Slot> slots_ = std::vector<Slot>(8);
    std::size_t used_ = 0;
};

}  // namespace etscope
