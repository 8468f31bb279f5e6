#include "parsers/dump/event_tables.h"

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

EventKeyId EventKeyTable::intern(const EventKeyView& key) {
    const std::size_t hash = hashOf(key.instruction, key.delegateNumber, key.text);
    if (const auto known = ids_.find(hash, [&](EventKeyId id) { return entries_[id].key == key; })) {
        return *known;
    }
    const EventKeyId id = entries_.add({key, entries_.nextId()});
    textBytes_ += key.text.size();
    checkDumpLimit(entries_.size(), limits::kDistinctEvents, "distinct events");
    checkDumpLimit(textBytes_, limits::kDumpTextBytes, "bytes of event names");
    return ids_.add(hash, id);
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
