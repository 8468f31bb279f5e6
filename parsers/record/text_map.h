#pragma once

#include <string_view>
#include <utility>

#include "model/base/hash_index.h"
#include "model/base/id.h"

namespace etscope {

/// What has been made of each distinct text. The texts must outlive it.
template <typename Value>
class TextMap {
public:
    /// Calls `make()` only for a text that is new.
    template <typename Make>
    Value findOrMake(std::string_view text, const Make& make) {
        const std::size_t hash = hashOf(text);
        const auto known = index_.find(hash, [&](EntryId id) { return entries_[id].first == text; });
        return entries_[known ? *known : index_.add(hash, entries_.add({text, make()}))].second;
    }

private:
    using EntryId = Id<TextMap>;

    IdVector<EntryId, std::pair<std::string_view, Value>> entries_;
    HashIndex<EntryId> index_;
};

}  // namespace etscope
