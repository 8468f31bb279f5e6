// Numbers distinct events, and distinct sequences of them, in order of first appearance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/base/hash_index.h"
#include "model/base/id.h"
#include "model/records/dump.h"

namespace etscope {

/// An EventKey that points into the dump's bytes, so that making one allocates nothing.
struct EventKeyView {
    static constexpr std::int32_t kNone = -1;

    std::int32_t instruction = kNone;
    std::int32_t delegateNumber = kNone;
    bool textIsDelegateId = false;
    /// The name, or the delegate id when that is text.
    std::string_view text;

    bool operator==(const EventKeyView&) const = default;
    EventKey owned() const;
};

class EventKeyTable {
public:
    /// Runs repeat, so the key that followed the previous one last time is tried before any hashing.
    EventKeyId next(const EventKeyView& key) {
        if (!entries_.empty()) {
            const EventKeyId guess = entries_[previous_].successor;
            if (entries_[guess].key == key) {
                return previous_ = guess;
            }
        }
        const EventKeyId id = intern(key);
        entries_[previous_].successor = id;
        return previous_ = id;
    }

    /// Throws FormatError past the limits on distinct events.
    EventKeyId intern(const EventKeyView& key);

    std::size_t size() const { return entries_.size(); }
    const EventKeyView& operator[](EventKeyId id) const { return entries_[id].key; }

private:
    struct Entry {
        EventKeyView key;
        EventKeyId successor;
    };

    IdVector<EventKeyId, Entry> entries_;
    HashIndex<EventKeyId> ids_;
    EventKeyId previous_;
    std::size_t textBytes_ = 0;
};

class PatternTable {
public:
    struct Entry {
        std::vector<EventKeyId> events;
        std::size_t firstBlock = 0;
    };

    /// Takes the content of `events` if the pattern is new.
    PatternId intern(std::vector<EventKeyId>& events, std::size_t block);

    IdVector<PatternId, Entry> release();

private:
    IdVector<PatternId, Entry> entries_;
    /// The keys view the entries' events as bytes, which stay in place when an entry moves.
    std::unordered_map<std::string_view, PatternId> ids_;
};

}  // namespace etscope
