#include "parsers/dump/event_tables.h"

#include <functional>
#include <string>
#include <utility>

#include "parsers/dump/dump_frame.h"
#include "parsers/input_limits.h"

namespace etscope {

EventKey EventKeyView::owned() const {
    EventKey key;
    (textIsDelegateId ? key.delegateId : key.name) = text;
    if (instruction != kNone) {
        key.instruction = InstructionId(instruction);
    }
    if (delegateNumber != kNone) {
        key.delegateId = std::to_string(delegateNumber);
        key.delegateIdIsInteger = true;
    }
    return key;
}

std::size_t EventKeyTable::Hash::operator()(const EventKeyView& key) const {
    constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    const std::uint64_t numbers = std::uint64_t{static_cast<std::uint32_t>(key.instruction)} << 32 |
                                  static_cast<std::uint32_t>(key.delegateNumber);
    return std::hash<std::string_view>()(key.text) ^ (numbers * kOddMultiplier);
}

EventKeyId EventKeyTable::intern(const EventKeyView& key) {
    const auto [found, isNew] = ids_.try_emplace(key, entries_.nextId());
    if (isNew) {
        entries_.add({key, found->second});
        textBytes_ += key.text.size();
        checkDumpLimit(entries_.size(), limits::kDistinctEvents, "distinct events");
        checkDumpLimit(textBytes_, limits::kDumpTextBytes, "bytes of event names");
    }
    return found->second;
}

PatternId PatternTable::intern(std::vector<EventKeyId>& events, std::size_t block) {
    const std::string_view bytes(reinterpret_cast<const char*>(events.data()),
                                 events.size() * sizeof(EventKeyId));
    const auto [found, isNew] = ids_.try_emplace(bytes, entries_.nextId());
    if (isNew) {
        entries_.add({std::exchange(events, {}), block});
    }
    return found->second;
}

IdVector<PatternId, PatternTable::Entry> PatternTable::release() {
    ids_.clear();
    return std::exchange(entries_, {});
}

}  // namespace etscope
